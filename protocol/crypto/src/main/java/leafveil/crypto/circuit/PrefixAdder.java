package leafveil.crypto.circuit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The carries of a sum in logarithmic depth, as in Sklansky's adder. Only the gates behind a wanted carry are made. */
final class PrefixAdder<W> {
    private record Span(int from, int to) {
        /** The lower part is a power of two long, so that the carries share their parts. */
        int middle() {
            return from + Integer.highestOneBit(to - from - 1);
        }
    }

    private final Gates<W> gates;
    private final List<W> a;
    private final List<W> b;
    private final Map<Span, W> generating = new HashMap<>();
    private final Map<Span, W> propagating = new HashMap<>();

    PrefixAdder(Gates<W> gates, List<W> a, List<W> b) {
        this.gates = gates;
        this.a = a;
        this.b = b;
    }

    W sumBit(int bit) {
        W alone = propagates(new Span(bit, bit + 1));
        return bit == 0 ? alone : gates.xor(alone, carryInto(bit));
    }

    W carryInto(int bit) {
        return generates(new Span(0, bit));
    }

    private W generates(Span span) {
        W known = generating.get(span);
        if (known == null) {
            var upper = new Span(span.middle(), span.to);
            known = span.to - span.from == 1
                    ? gates.and(a.get(span.from), b.get(span.from))
                    : gates.xor(
                            generates(upper),
                            gates.and(propagates(upper), generates(new Span(span.from, span.middle()))));
            generating.put(span, known);
        }
        return known;
    }

    private W propagates(Span span) {
        W known = propagating.get(span);
        if (known == null) {
            known = span.to - span.from == 1
                    ? gates.xor(a.get(span.from), b.get(span.from))
                    : gates.and(
                            propagates(new Span(span.middle(), span.to)),
                            propagates(new Span(span.from, span.middle())));
            propagating.put(span, known);
        }
        return known;
    }
}
