package leafveil.protocol.delphi;

import java.nio.IntBuffer;
import java.util.List;

/** Arithmetic on additive shares. It wraps modulo 2^32, so it is right in every narrower ring too. */
public final class Shares {
    private Shares() {}

    public static int[] plus(int[] a, int[] b) {
        int[] sum = new int[a.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = a[i] + b[i];
        }
        return sum;
    }

    public static int[] joined(List<int[]> parts) {
        IntBuffer whole =
                IntBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(whole::put);
        return whole.array();
    }

    public static int[] minus(int[] a, int[] b) {
        int[] difference = new int[a.length];
        for (int i = 0; i < difference.length; i++) {
            difference[i] = a[i] - b[i];
        }
        return difference;
    }
}
