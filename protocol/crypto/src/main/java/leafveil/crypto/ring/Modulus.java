package leafveil.crypto.ring;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import leafveil.crypto.BitReader;
import leafveil.crypto.BitWriter;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;

/**
 * Exact arithmetic modulo a prime of up to 38 bits, on integers held in doubles. Fused multiply-add recovers the low
 * half of a product, and the compiler turns loops of it into vector instructions. Results are congruent and no larger
 * than the prime, but not unique until {@link #canonical}.
 */
public final class Modulus {
    /** Adding this and taking it away again rounds to an integer. */
    private static final double ROUNDER = 0x1.8p52;

    public final long value;
    final int bits;
    final double modulus;
    public final double reciprocal;

    public Modulus(long value) {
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

    public double multiply(double a, double b) {
        return multiply(a, b, modulus, reciprocal);
    }

    /** Multiplies each value by a constant. */
    public void scale(double[] values, double factor) {
        double p = modulus;
        double r = reciprocal;
        for (int i = 0; i < values.length; i++) {
            values[i] = multiply(values[i], factor, p, r);
        }
    }

    /** Adds the products, place by place. */
    public void addProducts(double[] sums, double[] a, double[] b) {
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

    /** Adds a run of values, each times one factor. */
    public void addScaled(double[] sums, double[] values, double factor, int first, int count) {
        double p = modulus;
        double r = reciprocal;
        for (int i = first; i < first + count; i++) {
            sums[i] += multiply(values[i], factor, p, r);
        }
    }

    public double[] uniform(Prg random, int count) {
        long[] words = random.longs(count);
        double[] residues = new double[count];
        for (int i = 0; i < count; i++) {
            long candidate = words[i] >>> -bits;
            while (candidate >= value) {
                candidate = random.longs(1)[0] >>> -bits;
            }
            residues[i] = (double) candidate;
        }
        return residues;
    }

    public int packedBytes(int count) {
        return Bits.packedBytes(count, bits);
    }

    /** Reduces the residues in place, and packs them. */
    public void write(ByteBuffer out, double[] residues) {
        scale(residues, 1);
        var writer = new BitWriter(out);
        for (double residue : residues) {
            writer.put(canonical(residue), bits);
        }
        writer.finish();
    }

    public double[] read(ByteBuffer in, int count) throws InvalidMessageException {
        var reader = new BitReader(in);
        double[] residues = new double[count];
        for (int i = 0; i < count; i++) {
            long residue = reader.take(bits);
            if (residue >= value) {
                throw new InvalidMessageException("a ciphertext with a value beyond its modulus");
            }
            residues[i] = (double) residue;
        }
        return residues;
    }

    /** The residue from 0 up, of a result of {@link #multiply}. */
    public long canonical(double residue) {
        long integer = (long) residue;
        return integer + (value & integer >> 63);
    }

    public double residue(BigInteger integer) {
        return integer.mod(big()).doubleValue();
    }

    public double inverse(BigInteger integer) {
        return integer.modInverse(big()).doubleValue();
    }

    public BigInteger big() {
        return BigInteger.valueOf(value);
    }
}
