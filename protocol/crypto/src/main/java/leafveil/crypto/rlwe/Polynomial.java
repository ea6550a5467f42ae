package leafveil.crypto.rlwe;

import static leafveil.crypto.rlwe.Ring.DEGREE;
import static leafveil.crypto.rlwe.Ring.LIMBS;
import static leafveil.crypto.rlwe.Ring.PRIMES;
import static leafveil.crypto.rlwe.Ring.TRANSFORMS;

import java.nio.ByteBuffer;
import java.util.Arrays;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;

/** An element of the {@link Ring}, held as its evaluations modulo each prime, where a product is place by place. */
public final class Polynomial {
    public static final int MEMORY_BYTES = LIMBS * DEGREE * Double.BYTES;
    static final int PACKED_BYTES = Bits.packedBytes(DEGREE, Ring.MODULUS.bitLength());

    /** This many unreduced products still sum to less than 2^49. */
    private static final int PRODUCTS_BEFORE_REDUCING = 4096;

    final double[][] limbs;
    private int products;

    private Polynomial(double[][] limbs) {
        this.limbs = limbs;
    }

    static Polynomial zero() {
        return new Polynomial(new double[LIMBS][DEGREE]);
    }

    /** The polynomial with these {@link Ring#DEGREE} coefficients. */
    public static Polynomial of(int[] coefficients) {
        double[] first = new double[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            first[i] = coefficients[i];
        }
        double[][] residues = new double[LIMBS][];
        Arrays.setAll(residues, limb -> limb == 0 ? first : first.clone());
        return ofResidues(residues);
    }

    /** Takes over the coefficients modulo each prime. */
    static Polynomial ofResidues(double[][] residues) {
        for (int limb = 0; limb < LIMBS; limb++) {
            TRANSFORMS.get(limb).forward(residues[limb]);
        }
        return new Polynomial(residues);
    }

    /** The uniform polynomial that a seed stands for. */
    static Polynomial uniform(byte[] seed) {
        var random = new Prg(seed);
        return new Polynomial(
                PRIMES.stream().map(prime -> prime.uniform(random, DEGREE)).toArray(double[][]::new));
    }

    void addProduct(Polynomial a, Polynomial b) {
        for (int limb = 0; limb < LIMBS; limb++) {
            PRIMES.get(limb).addProducts(limbs[limb], a.limbs[limb], b.limbs[limb]);
        }
        countProducts(1);
    }

    /** Adds {@code a b + c d} to one limb. {@link #countProducts} must follow. */
    void addProducts(int limb, Polynomial a, Polynomial b, Polynomial c, Polynomial d) {
        PRIMES.get(limb).addProducts(limbs[limb], a.limbs[limb], b.limbs[limb], c.limbs[limb], d.limbs[limb]);
    }

    void countProducts(int added) {
        products += added;
        if (products >= PRODUCTS_BEFORE_REDUCING - 1) {
            products = 0;
            for (int limb = 0; limb < LIMBS; limb++) {
                PRIMES.get(limb).scale(limbs[limb], 1);
            }
        }
    }

    /** The coefficients modulo each prime, unreduced. This uses the polynomial up. */
    double[][] intoResidues() {
        for (int limb = 0; limb < LIMBS; limb++) {
            TRANSFORMS.get(limb).inverse(limbs[limb]);
        }
        return limbs;
    }

    void write(ByteBuffer out) {
        for (int limb = 0; limb < LIMBS; limb++) {
            PRIMES.get(limb).write(out, limbs[limb]);
        }
    }

    static Polynomial read(ByteBuffer in) throws InvalidMessageException {
        double[][] limbs = new double[LIMBS][];
        for (int limb = 0; limb < LIMBS; limb++) {
            limbs[limb] = PRIMES.get(limb).read(in, DEGREE);
        }
        return new Polynomial(limbs);
    }
}
