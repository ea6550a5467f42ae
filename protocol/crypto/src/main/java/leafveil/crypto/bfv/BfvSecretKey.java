package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.BASE;
import static leafveil.crypto.bfv.BfvParameters.DEGREE;
import static leafveil.crypto.bfv.BfvParameters.LIMBS;
import static leafveil.crypto.bfv.BfvParameters.PRIMES;

import java.math.BigInteger;
import java.util.Arrays;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.NoiseSampler;
import leafveil.crypto.ring.RnsPolynomial;

/** A ternary RLWE key. Thread-safe. */
public final class BfvSecretKey {
    private static final Modulus FIRST = PRIMES.get(0);
    private static final Modulus SECOND = PRIMES.get(1);
    private static final double FIRST_INVERSE = SECOND.inverse(FIRST.big());

    private final RnsPolynomial key;
    private final RnsPolynomial negated;

    BfvSecretKey(int[] coefficients) {
        key = BfvParameters.plaintext(coefficients);
        negated = BfvParameters.plaintext(
                Arrays.stream(coefficients).map(value -> -value).toArray());
    }

    public static BfvSecretKey generate() {
        return new BfvSecretKey(NoiseSampler.ternary(Prg.fresh(), DEGREE));
    }

    /** An encryption of zero, for {@link BfvPublicKey#read}. */
    public byte[] publicKey(byte[] c1Seed) {
        return encrypt(new int[DEGREE], 1, c1Seed);
    }

    /** Encrypts {@link BfvParameters#DEGREE} coefficients modulo 2^bits, for {@link BfvCiphertext#read}. No seed may be used twice. */
    public byte[] encrypt(int[] message, int bits, byte[] c1Seed) {
        return encrypt(message, bits, c1Seed, Prg.fresh());
    }

    byte[] encrypt(int[] message, int bits, byte[] c1Seed, Prg random) {
        int[] error = NoiseSampler.error(random, DEGREE);
        long lowModulus = BfvParameters.MODULUS.longValue();
        double[][] residues = new double[LIMBS][DEGREE];
        for (int limb = 0; limb < LIMBS; limb++) {
            Modulus prime = PRIMES.get(limb);
            double inverse = prime.inverse(BigInteger.ONE.shiftLeft(bits));
            for (int i = 0; i < DEGREE; i++) {
                // round(q m / 2^k) is (q m - rest) / 2^k, and q vanishes modulo each prime.
                long rest = Bits.signExtend(lowModulus * message[i], bits);
                residues[limb][i] = error[i] - prime.multiply((double) rest, inverse);
            }
        }
        RnsPolynomial c0 = RnsPolynomial.ofResidues(BfvParameters.BASE, limb -> residues[limb]);
        c0.addProduct(RnsPolynomial.uniform(BfvParameters.BASE, c1Seed), negated);
        byte[] fresh = new byte[BfvCiphertext.FRESH_BYTES];
        c0.write(Bits.wrap(fresh));
        return fresh;
    }

    /** {@code c0 + c1 * s}: the scaled message and the noise. */
    RnsPolynomial phase(BfvCiphertext ciphertext) {
        RnsPolynomial phase = ciphertext.c0.copy(BASE);
        phase.addProduct(ciphertext.c1, key);
        return phase;
    }

    /** This party's shares of the coefficients at {@code positions}, from a message of {@link BfvPublicKey#share}: {@code c1 * s}, rounded. */
    public long[] share(byte[] reply, int[] positions, ReplyFormat format) {
        long[] c1 = Bits.unpack(Bits.wrap(reply), DEGREE, format.c1Bits());
        // The product is under 2^58, so the two primes give it over the integers.
        double[] first = timesNegatedKey(c1, 0);
        double[] second = timesNegatedKey(c1, 1);
        int dropped = format.c1Bits() - format.shareBits();
        long[] shares = new long[positions.length];
        for (int i = 0; i < positions.length; i++) {
            double low = FIRST.multiply(first[positions[i]], 1);
            double high = SECOND.multiply(second[positions[i]] - low, FIRST_INVERSE);
            shares[i] = ((1L << (dropped - 1)) - ((long) low + ((long) high) * FIRST.value)) >> dropped;
        }
        return shares;
    }

    private double[] timesNegatedKey(long[] coefficients, int limb) {
        double[] values = new double[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            values[i] = (double) coefficients[i];
        }
        BASE.get(limb).forward(values);
        double[] product = new double[DEGREE];
        PRIMES.get(limb).addProducts(product, values, negated.limb(limb));
        BASE.get(limb).inverse(product);
        return product;
    }
}
