package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;

/** Polynomial arithmetic by its definition, to check the fast one against. */
final class Schoolbook {
    static final int[] EVERYWHERE = IntStream.range(0, DEGREE).toArray();

    private Schoolbook() {}

    /** The product modulo x^N + 1 and 2^64. */
    static long[] multiply(int[] a, int[] b) {
        long[] product = new long[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            for (int j = 0; j < DEGREE; j++) {
                product[(i + j) % DEGREE] += (i + j < DEGREE ? 1L : -1L) * a[i] * b[j];
            }
        }
        return product;
    }

    static int[] signed(long[] values, int bits) {
        return Arrays.stream(values)
                .mapToInt(value -> (int) Bits.signExtend(value, bits))
                .toArray();
    }

    /** Signed coefficients of this width. */
    static int[] random(long seed, int bits) {
        return signed(new Random(seed).longs(DEGREE).toArray(), bits);
    }
}
