package leafveil.crypto;

import java.util.Arrays;

/** The field of the prime 2^61 - 1, without branches. Arguments and results lie from 0 to the prime less one. */
public final class Mersenne61 {
    public static final int BITS = 61;
    public static final long PRIME = (1L << BITS) - 1;

    private Mersenne61() {}

    /** Of any word, read as unsigned. */
    public static long reduce(long word) {
        return belowPrime((word & PRIME) + (word >>> BITS));
    }

    /** Of a 128-bit block. For a uniform one, the bias is under 2^-120. */
    public static long reduce(long low, long high) {
        // 2^64 is 8.
        return reduce((low & PRIME) + (low >>> BITS) + (high << 3 & PRIME) + (high >>> (BITS - 3)));
    }

    public static long of(int signed) {
        return belowPrime(signed + PRIME);
    }

    public static long add(long a, long b) {
        return belowPrime(a + b);
    }

    public static long subtract(long a, long b) {
        return belowPrime(a - b + PRIME);
    }

    public static long multiply(long a, long b) {
        return reduce(a * b, Math.multiplyHigh(a, b));
    }

    public static long sum(long[] values) {
        long sum = 0;
        for (long value : values) {
            sum = add(sum, value);
        }
        return sum;
    }

    public static long[] uniform(Prg random, int count) {
        long[] words = random.longs(2 * count);
        long[] values = new long[count];
        Arrays.setAll(values, i -> reduce(words[2 * i], words[2 * i + 1]));
        return values;
    }

    private static long belowPrime(long belowTwice) {
        long less = belowTwice - PRIME;
        return less + (less >> 63 & PRIME);
    }
}
