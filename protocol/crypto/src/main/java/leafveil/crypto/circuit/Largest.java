package leafveil.crypto.circuit;

import java.util.List;
import java.util.stream.IntStream;

/** The largest output of {@code count} copies of a circuit, whose inputs lie one after the other. */
public record Largest(Circuit each, int count) implements Circuit {
    @Override
    public int inputBits() {
        return count * each.inputBits();
    }

    @Override
    public int outputBits() {
        return each.outputBits();
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        int bits = each.inputBits();
        List<W> largest = each.apply(gates, left.subList(0, bits), right.subList(0, bits));
        for (int first = bits; first < inputBits(); first += bits) {
            largest = larger(
                    gates,
                    largest,
                    each.apply(gates, left.subList(first, first + bits), right.subList(first, first + bits)));
        }
        return largest;
    }

    private static <W> List<W> larger(Gates<W> gates, List<W> a, List<W> b) {
        W above = exceeds(gates, a, b);
        return IntStream.range(0, a.size())
                .mapToObj(bit -> gates.select(above, a.get(bit), b.get(bit)))
                .toList();
    }

    /** The highest bit in which they differ decides. */
    private static <W> W exceeds(Gates<W> gates, List<W> a, List<W> b) {
        W above = gates.and(a.getFirst(), gates.not(b.getFirst()));
        for (int bit = 1; bit < a.size(); bit++) {
            above = gates.select(gates.xor(a.get(bit), b.get(bit)), a.get(bit), above);
        }
        return above;
    }
}
