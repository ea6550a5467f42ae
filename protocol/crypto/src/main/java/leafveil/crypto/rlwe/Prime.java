package leafveil.crypto.rlwe;

import java.math.BigInteger;

/**
 * Exact arithmetic modulo a prime of about 36 bits, on integers held in doubles. Fused multiply-add recovers the low
 * half of a product, and the compiler turns loops of it into vector instructions. Results are congruent and no larger
 * than the prime, but not unique until {@link #canonical}.
 */
final class Prime {
    /** Adding this and taking it away again rounds to an integer. */
    private static final double ROUNDER = 0x1.8p52;

    final long value;
    final int bits;
    final double modulus;
    final double reciprocal;

    Prime(long value) {
        this.value = value;
        bits = Long.SIZE - Long.numberOfLeadingZeros(value);
        modulus = (double) value;
        reciprocal = 1 / modulus;
    }

    /** Exact while the product is under 2^50 times the modulus. */
    static double multiply(double a, double b, double modulus, double reciprocal) {
        double high = a * b;
        double quotient = Math.fma(high, reciprocal, ROUNDER) - ROUNDER;
        return Math.fma(-quotient, modulus, high) + Math.fma(a, b, -high);
    }

    double multiply(double a, double b) {
        return multiply(a, b, modulus, reciprocal);
    }

    /** Multiplies each value by a constant. */
    void scale(double[] values, double factor) {
        double p = modulus;
        double r = reciprocal;
        for (int i = 0; i < values.length; i++) {
            values[i] = multiply(values[i], factor, p, r);
        }
    }

    /** Adds the products, place by place. */
    void addProducts(double[] sums, double[] a, double[] b) {
        double p = modulus;
        double r = reciprocal;
        for (int i = 0; i < sums.length; i++) {
            sums[i] += multiply(a[i], b[i], p, r);
        }
    }

    /** Adds two products at each place, which spares half the trips to the sums. */
    void addProducts(double[] sums, double[] a, double[] b, double[] c, double[] d) {
        double p = modulus;
        double r = reciprocal;
        for (int i = 0; i < sums.length; i++) {
            sums[i] += multiply(a[i], b[i], p, r) + multiply(c[i], d[i], p, r);
        }
    }

    /** The residue from 0 up, of a result of {@link #multiply}. */
    long canonical(double residue) {
        long integer = (long) residue;
        return integer + (value & integer >> 63);
    }

    double residue(BigInteger integer) {
        return integer.mod(big()).doubleValue();
    }

    double inverse(BigInteger integer) {
        return integer.modInverse(big()).doubleValue();
    }

    BigInteger big() {
        return BigInteger.valueOf(value);
    }
}
