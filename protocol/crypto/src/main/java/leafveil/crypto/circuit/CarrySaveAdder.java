package leafveil.crypto.circuit;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A carry-save adder for many single bits of given weights, which wraps at its width. A full adder turns three bits of
 * a column into two, with one AND gate.
 */
final class CarrySaveAdder<W> {
    private final Gates<W> gates;
    private final List<Queue<W>> columns;

    CarrySaveAdder(Gates<W> gates, int bits) {
        this.gates = gates;
        columns = Stream.<Queue<W>>generate(ArrayDeque::new).limit(bits).toList();
    }

    void add(int column, W bit) {
        if (column < columns.size()) {
            columns.get(column).add(bit);
        }
    }

    /** Without its lowest {@code shift} bits. */
    List<W> total(int shift) {
        W any = columns.getFirst().element();
        while (columns.stream().anyMatch(column -> column.size() > 2)) {
            // From the top down, so that no carry is used in the pass that made it.
            for (int column = columns.size() - 1; column >= 0; column--) {
                for (int triples = columns.get(column).size() / 3; triples > 0; triples--) {
                    addThree(column);
                }
            }
        }
        W zero = gates.xor(any, any);
        Supplier<List<W>> row = () -> columns.stream()
                .map(column -> column.isEmpty() ? zero : column.remove())
                .toList();
        return new IntegerGates<>(gates).shiftedSum(row.get(), row.get(), shift);
    }

    private void addThree(int column) {
        Queue<W> bits = columns.get(column);
        W a = bits.remove();
        W differs = gates.xor(a, bits.remove());
        W c = bits.remove();
        bits.add(gates.xor(differs, c));
        if (column + 1 < columns.size()) {
            add(column + 1, gates.select(differs, c, a));
        }
    }
}
