package leafveil.crypto.rlwe;

import static leafveil.crypto.rlwe.Ring.DEGREE;
import static leafveil.crypto.rlwe.Ring.LIMBS;
import static leafveil.crypto.rlwe.Ring.PRIMES;
import static leafveil.crypto.rlwe.Ring.TRANSFORMS;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;

/** A ternary RLWE key. Thread-safe. */
public final class SecretKey {
    private static final Prime FIRST = PRIMES.get(0);
    private static final Prime SECOND = PRIMES.get(1);
    private static final double FIRST_INVERSE = SECOND.inverse(FIRST.big());

    private final Polynomial negated;

    SecretKey(int[] coefficients) {
        negated = Polynomial.of(Arrays.stream(coefficients).map(value -> -value).toArray());
    }

    public static SecretKey generate() {
        return new SecretKey(Noise.ternary(Prg.fresh(), DEGREE));
    }

    /** What {@link PublicKey#read} reads: an encryption of zero. */
    public byte[] publicKey() {
        return encrypt(new int[DEGREE], 1);
    }

    /** Encrypts {@link Ring#DEGREE} coefficients modulo 2^bits, for {@link Ciphertext#read}. */
    public byte[] encrypt(int[] message, int bits) {
        return encrypt(message, bits, Prg.freshSeed(), Prg.fresh());
    }

    byte[] encrypt(int[] message, int bits, byte[] maskSeed, Prg random) {
        int[] error = Noise.error(random, DEGREE);
        long lowModulus = Ring.MODULUS.longValue();
        double[][] residues = new double[LIMBS][DEGREE];
        for (int limb = 0; limb < LIMBS; limb++) {
            Prime prime = PRIMES.get(limb);
            double inverse = prime.inverse(BigInteger.ONE.shiftLeft(bits));
            for (int i = 0; i < DEGREE; i++) {
                // round(q m / 2^k) is (q m - rest) / 2^k, and q vanishes modulo each prime.
                long rest = Bits.signExtend(lowModulus * message[i], bits);
                residues[limb][i] = error[i] - prime.multiply((double) rest, inverse);
            }
        }
        Polynomial body = Polynomial.ofResidues(residues);
        body.addProduct(Polynomial.uniform(maskSeed), negated);
        byte[] fresh = new byte[Ciphertext.FRESH_BYTES];
        body.write(Bits.wrap(fresh).put(maskSeed));
        return fresh;
    }

    /** {@code body + mask * s}: the scaled message and the noise. */
    Polynomial phase(Ciphertext ciphertext) {
        Polynomial phase = Polynomial.zero();
        Polynomial minusOne = Polynomial.of(Arrays.copyOf(new int[] {-1}, DEGREE));
        Polynomial negative = Polynomial.zero();
        negative.addProduct(ciphertext.body, minusOne);
        negative.addProduct(ciphertext.mask, negated);
        phase.addProduct(negative, minusOne);
        return phase;
    }

    /** The coefficients at {@code positions} in a result of {@link PublicKey#release}, as signed numbers. */
    public int[] decrypt(byte[] reply, int[] positions, ReplyFormat format) {
        int spare = format.maskBits() - format.messageBits();
        return Arrays.stream(noisyMessage(reply, positions, format))
                .mapToInt(noisy -> (int) Bits.signExtend((noisy + (1L << (spare - 1))) >> spare, format.messageBits()))
                .toArray();
    }

    /** {@code body + mask * s} at the positions, modulo 2^maskBits. */
    long[] noisyMessage(byte[] reply, int[] positions, ReplyFormat format) {
        ByteBuffer in = Bits.wrap(reply);
        long[] mask = Bits.unpack(in, DEGREE, format.maskBits());
        long[] body = Bits.unpack(in, positions.length, format.bodyBits());
        // The product is under 2^57, so two primes give it over the integers.
        double[] first = timesNegatedKey(mask, 0);
        double[] second = timesNegatedKey(mask, 1);
        for (int i = 0; i < positions.length; i++) {
            double low = FIRST.multiply(first[positions[i]], 1);
            double high = SECOND.multiply(second[positions[i]] - low, FIRST_INVERSE);
            body[i] = (body[i] << (format.maskBits() - format.bodyBits())) - ((long) low + ((long) high) * FIRST.value);
        }
        return body;
    }

    private double[] timesNegatedKey(long[] coefficients, int limb) {
        double[] values = new double[DEGREE];
        for (int i = 0; i < DEGREE; i++) {
            values[i] = (double) coefficients[i];
        }
        TRANSFORMS.get(limb).forward(values);
        double[] product = new double[DEGREE];
        PRIMES.get(limb).addProducts(product, values, negated.limbs[limb]);
        TRANSFORMS.get(limb).inverse(product);
        return product;
    }
}
