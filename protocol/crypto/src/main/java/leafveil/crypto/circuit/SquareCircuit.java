package leafveil.crypto.circuit;

import java.util.List;

/**
 * The square of another circuit's output, counted from the middle of its range. That distance is {@code m + 1/2} for a
 * whole m, and the result is {@code m (m + 1)}, rounded to its top {@code outputBits} bits.
 */
public record SquareCircuit(Circuit inner, int outputBits) implements Circuit {
    @Override
    public int inputBits() {
        return inner.inputBits();
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        var numbers = new IntegerGates<>(gates);
        List<W> value = inner.apply(gates, left, right);
        W below = gates.not(value.getLast());
        List<W> distance = value.subList(0, value.size() - 1).stream()
                .map(bit -> gates.xor(bit, below))
                .toList();
        int bits = 2 * distance.size();
        int dropped = bits - outputBits;

        // A bit's square is itself, and each pair of bits meets twice.
        var sum = new CarrySaveAdder<>(gates, bits);
        for (int i = 0; i < distance.size(); i++) {
            sum.add(i, distance.get(i));
            sum.add(2 * i, distance.get(i));
            for (int j = 0; j < i; j++) {
                sum.add(i + j + 1, gates.and(distance.get(i), distance.get(j)));
            }
        }
        if (dropped > 0) {
            sum.add(dropped - 1, numbers.constant(1, 1, below).getFirst());
        }
        return sum.total(dropped);
    }
}
