package leafveil.crypto.circuit;

import java.util.List;

/** {@code clamp((left + right) >> shift, 0, 2^outputBits - 1)}, where the sum is signed and wraps at its width. */
public record ReluCircuit(int inputBits, int shift, int outputBits) implements Circuit {
    public ReluCircuit {
        if (shift < 0 || outputBits < 1 || shift + outputBits >= inputBits) {
            throw new IllegalArgumentException("the kept bits must lie below the sign bit");
        }
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        List<W> sum = new IntegerGates<>(gates).shiftedSum(left, right, shift);
        W positive = gates.not(sum.getLast());
        W outOfRange = gates.any(sum.subList(outputBits, sum.size()));
        return sum.subList(0, outputBits).stream()
                .map(bit -> gates.select(outOfRange, positive, bit))
                .toList();
    }
}
