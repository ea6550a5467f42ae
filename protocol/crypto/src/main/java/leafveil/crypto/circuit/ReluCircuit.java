package leafveil.crypto.circuit;

import java.util.List;

/** {@code clamp(sum >> shift, 0, 2^outputBits - 1)}. The signed sum is that of the shares, less their guard bits. */
public record ReluCircuit(int sumBits, int guardBits, int shift, int outputBits) implements Circuit {
    public ReluCircuit {
        if (shift < 0 || outputBits < 1 || shift + outputBits >= sumBits) {
            throw new IllegalArgumentException("the kept bits must lie below the sign bit");
        }
    }

    @Override
    public int inputBits() {
        return sumBits + guardBits;
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        List<W> sum = new IntegerGates<>(gates).reconstruct(left, right, guardBits, shift);
        W positive = gates.not(sum.getLast());
        W outOfRange = gates.any(sum.subList(outputBits, sum.size()));
        return sum.subList(0, outputBits).stream()
                .map(bit -> gates.select(outOfRange, positive, bit))
                .toList();
    }
}
