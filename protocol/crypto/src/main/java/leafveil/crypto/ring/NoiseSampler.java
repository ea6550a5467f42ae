package leafveil.crypto.ring;

import leafveil.crypto.Prg;

/** Samples RLWE's ternary keys and errors. */
public final class NoiseSampler {
    /** An error is a centred binomial of this many coin flips a side, as in SEAL. */
    static final int FLIPS = 21;

    public static final int MAX_ERROR = FLIPS;

    private NoiseSampler() {}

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
