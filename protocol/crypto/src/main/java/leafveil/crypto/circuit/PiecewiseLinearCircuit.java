package leafveil.crypto.circuit;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A rising piecewise-linear function of another circuit's output. Its top bits pick one of a power of two of segments, and
 * the others say how far along it is. The result is rounded to nearest.
 *
 * @param knots the public values at the ends of the segments
 */
public record PiecewiseLinearCircuit(Circuit inner, List<Integer> knots) implements Circuit {
    public PiecewiseLinearCircuit {
        knots = List.copyOf(knots);
    }

    @Override
    public int inputBits() {
        return inner.inputBits();
    }

    @Override
    public int outputBits() {
        return widthOf(knots.getLast());
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        List<W> value = inner.apply(gates, left, right);
        int count = knots.size() - 1;
        int fractionBits = value.size() - Integer.numberOfTrailingZeros(count);
        List<W> isSegment = oneOf(gates, value.subList(fractionBits, value.size()));
        IntUnaryOperator rise = segment -> knots.get(segment + 1) - knots.get(segment);

        var sum = new CarrySaveAdder<>(gates, fractionBits + outputBits());
        for (int bit = 0; bit < outputBits(); bit++) {
            sum.add(fractionBits + bit, lookUp(gates, isSegment, knots::get, bit));
        }
        sum.add(fractionBits - 1, lookUp(gates, isSegment, _ -> 1, 0));
        int riseBits = widthOf(IntStream.range(0, count).map(rise).reduce(0, Math::max));
        for (int bit = 0; bit < riseBits; bit++) {
            W ofRise = lookUp(gates, isSegment, rise, bit);
            for (int along = 0; along < fractionBits; along++) {
                sum.add(bit + along, gates.and(ofRise, value.get(along)));
            }
        }
        return sum.total(fractionBits);
    }

    /** The one-hot encoding of a number. */
    private static <W> List<W> oneOf(Gates<W> gates, List<W> number) {
        if (number.size() == 1) {
            return List.of(gates.not(number.getFirst()), number.getFirst());
        }
        List<W> lower = oneOf(gates, number.subList(0, number.size() - 1));
        List<W> withTop =
                lower.stream().map(wire -> gates.and(wire, number.getLast())).toList();
        return Stream.concat(
                        IntStream.range(0, lower.size()).mapToObj(i -> gates.xor(lower.get(i), withTop.get(i))),
                        withTop.stream())
                .toList();
    }

    /** One bit of a public table, which takes no AND gate. */
    private static <W> W lookUp(Gates<W> gates, List<W> isEntry, IntUnaryOperator table, int bit) {
        return IntStream.range(0, isEntry.size())
                .filter(entry -> (table.applyAsInt(entry) >> bit & 1) == 1)
                .mapToObj(isEntry::get)
                .reduce(gates.xor(isEntry.getFirst(), isEntry.getFirst()), gates::xor);
    }

    private static int widthOf(int value) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(value);
    }
}
