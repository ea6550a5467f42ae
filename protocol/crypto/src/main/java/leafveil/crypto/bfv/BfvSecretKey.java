package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.BASE;
import static leafveil.crypto.bfv.BfvParameters.DEGREE;
import static leafveil.crypto.bfv.BfvParameters.LIMBS;
import static leafveil.crypto.bfv.BfvParameters.PRIMES;

import java.math.BigInteger;
import java.nio.ByteBuffer;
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
    public byte[] publicKey() {
        return encrypt(new int[DEGREE], 1);
    }

    /** Encrypts {@link BfvParameters#DEGREE} coefficients modulo 2^bits, for {@link BfvCiphertext#read}. */
    public byte[] encrypt(int[] message, int bits) {
        return encrypt(message, bits, Prg.freshSeed(), Prg.fresh());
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
        c0.write(Bits.wrap(fresh).put(c1Seed));
        return fresh;
    }

    /** {@code c0 + c1 * s}: the scaled message and the noise. */
    RnsPolynomial phase(BfvCiphertext ciphertext) {
        RnsPolynomial phase = ciphertext.c0.copy(BASE);
        phase.addProduct(ciphertext.c1, key);
        return phase;
    }

    /** The coefficients at {@code positions} in a result of {@link BfvPublicKey#sanitise}, as signed numbers. */
    public int[] decrypt(byte[] reply, int[] positions, ReplyFormat format) {
        int spare = format.c1Bits() - format.messageBits();
        return Arrays.stream(noisyMessage(reply, positions, format))
                .mapToInt(noisy -> (int) Bits.signExtend((noisy + (1L << (spare - 1))) >> spare, format.messageBits()))
                .toArray();
    }

    /** {@code c0 + c1 * s} at the positions, modulo 2^c1Bits. */
    long[] noisyMessage(byte[] reply, int[] positions, ReplyFormat format) {
        ByteBuffer in = Bits.wrap(reply);
        long[] c1 = Bits.unpack(in, DEGREE, format.c1Bits());
        long[] c0 = Bits.unpack(in, positions.length, format.c0Bits());
        // The product is under 2^57, so two primes give it over the integers.
        double[] first = timesNegatedKey(c1, 0);
        double[] second = timesNegatedKey(c1, 1);
        for (int i = 0; i < positions.length; i++) {
            double low = FIRST.multiply(first[positions[i]], 1);
            double high = SECOND.multiply(second[positions[i]] - low, FIRST_INVERSE);
            c0[i] = (c0[i] << (format.c1Bits() - format.c0Bits())) - ((long) low + ((long) high) * FIRST.value);
        }
        return c0;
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
