package leafveil.crypto.rlwe;

import leafveil.crypto.Prg;

/** The small random polynomials of RLWE. */
public final class Noise {
    /** An error is the difference of the heads in two runs of this many coin flips, as in SEAL. */
    static final int FLIPS = 21;

    static final double DEVIATION = Math.sqrt(FLIPS / 2.0);

    private Noise() {}

    public static int[] ternary(Prg random, int degree) {
        long[] words = random.longs(degree);
        int[] coefficients = new int[degree];
        for (int i = 0; i < degree; i++) {
            coefficients[i] = (int) Math.unsignedMultiplyHigh(words[i], 3) - 1;
        }
        return coefficients;
    }

    public static int[] error(Prg random, int degree) {
        long[] words = random.longs(degree);
        int[] coefficients = new int[degree];
        for (int i = 0; i < degree; i++) {
            coefficients[i] = Long.bitCount(words[i] << -FLIPS) - Long.bitCount(words[i] >>> -FLIPS);
        }
        return coefficients;
    }
}
