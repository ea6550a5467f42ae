package leafveil.crypto.circuit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Plain bits, through the circuits that either back end would get. */
public record ClearGates(boolean paysForDepth) implements Gates<Boolean> {
    @Override
    public Boolean xor(Boolean a, Boolean b) {
        return a ^ b;
    }

    @Override
    public Boolean and(Boolean a, Boolean b) {
        return a && b;
    }

    @Override
    public Boolean not(Boolean a) {
        return !a;
    }

    static List<Boolean> bits(int width, int... numbers) {
        return Arrays.stream(numbers)
                .boxed()
                .flatMap(number -> IntStream.range(0, width).mapToObj(bit -> (number >> bit & 1) == 1))
                .toList();
    }
}
