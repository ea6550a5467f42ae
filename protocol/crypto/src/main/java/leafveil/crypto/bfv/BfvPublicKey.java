package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;
import static leafveil.crypto.bfv.BfvParameters.LIMBS;
import static leafveil.crypto.bfv.BfvParameters.PRIMES;

import java.nio.ByteBuffer;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.Modulus;
import leafveil.crypto.ring.NoiseSampler;

/** Sanitises ciphertexts for circuit privacy: re-randomises, floods and modulus-switches them. Thread-safe. */
public final class BfvPublicKey {
    public static final int BYTES = BfvCiphertext.FRESH_BYTES;

    private static final int FLOOD_DIGIT_BITS = 36;

    /** x / q is, up to an integer, the sum over the primes p of (x * factor mod p) / p. */
    private static final double[] CRT_FACTORS = PRIMES.stream()
            .mapToDouble(prime -> prime.inverse(BfvParameters.MODULUS.divide(prime.big())))
            .toArray();

    private final BfvCiphertext encryptedZero;

    private BfvPublicKey(BfvCiphertext encryptedZero) {
        this.encryptedZero = encryptedZero;
    }

    public static BfvPublicKey read(byte[] bytes) throws InvalidMessageException {
        return new BfvPublicKey(BfvCiphertext.read(bytes));
    }

    /**
     * A reply that decrypts to {@code sum - subtrahends} at the positions. The other coefficients of c0 are left out,
     * so they cannot be decrypted. {@code sum} is unusable afterwards.
     */
    public byte[] sanitise(BfvCiphertext sum, int[] positions, int[] subtrahends, ReplyFormat format) {
        return sanitise(sum, positions, subtrahends, format, Prg.fresh());
    }

    byte[] sanitise(BfvCiphertext sum, int[] positions, int[] subtrahends, ReplyFormat format, Prg random) {
        // Re-randomise, or c1 would be a known linear function of the weights.
        sum.addProduct(encryptedZero, BfvParameters.plaintext(NoiseSampler.ternary(random, DEGREE)));
        double[][] c1 = sum.c1.intoResidues();
        addError(c1, random);

        // Flood the noise, which would be such a function too.
        double[][] c0 = select(sum.c0.intoResidues(), positions);
        addFlood(c0, format.floodBits(), random);

        long[] smallC0 = switchModulus(c0, format.c0Bits());
        for (int i = 0; i < smallC0.length; i++) {
            smallC0[i] -= (long) subtrahends[i] << (format.c0Bits() - format.messageBits());
        }
        byte[] reply = new byte[format.bytes(positions.length)];
        ByteBuffer out = Bits.wrap(reply);
        Bits.pack(out, switchModulus(c1, format.c1Bits()), format.c1Bits());
        Bits.pack(out, smallC0, format.c0Bits());
        return reply;
    }

    private static void addError(double[][] residues, Prg random) {
        int[] error = NoiseSampler.error(random, DEGREE);
        for (double[] limb : residues) {
            for (int i = 0; i < DEGREE; i++) {
                limb[i] += error[i];
            }
        }
    }

    private static double[][] select(double[][] residues, int[] positions) {
        double[][] selected = new double[LIMBS][positions.length];
        for (int limb = 0; limb < LIMBS; limb++) {
            for (int i = 0; i < positions.length; i++) {
                selected[limb][i] = residues[limb][positions[i]];
            }
        }
        return selected;
    }

    /** Adds a uniform signed number of {@code bits} bits to each coefficient. It is drawn as three digits. */
    private static void addFlood(double[][] residues, int bits, Prg random) {
        int count = residues[0].length;
        long[] words = random.longs(3 * count);
        double base = Math.scalb(1.0, FLOOD_DIGIT_BITS);
        for (int i = 0; i < count; i++) {
            double top = (double) Bits.signExtend(words[3 * i], bits - 2 * FLOOD_DIGIT_BITS);
            double middle = (double) (words[3 * i + 1] >>> -FLOOD_DIGIT_BITS);
            double bottom = (double) (words[3 * i + 2] >>> -FLOOD_DIGIT_BITS);
            for (int limb = 0; limb < LIMBS; limb++) {
                Modulus prime = PRIMES.get(limb);
                residues[limb][i] += prime.multiply(prime.multiply(top, base) + middle, base) + bottom;
            }
        }
    }

    /** {@code round(x * 2^bits / q)}, to within 1/32 before the rounding. */
    private static long[] switchModulus(double[][] residues, int bits) {
        double[] fractions = new double[residues[0].length];
        for (int limb = 0; limb < LIMBS; limb++) {
            Modulus prime = PRIMES.get(limb);
            double[] values = residues[limb];
            prime.scale(values, CRT_FACTORS[limb]);
            for (int i = 0; i < fractions.length; i++) {
                // Canonical, so that the result depends on the value alone, not on the sums that led to it.
                fractions[i] += (double) prime.canonical(values[i]) * prime.reciprocal;
            }
        }
        long[] switched = new long[fractions.length];
        double scale = Math.scalb(1.0, bits);
        for (int i = 0; i < switched.length; i++) {
            switched[i] = (long) Math.rint(fractions[i] * scale);
        }
        return switched;
    }
}
