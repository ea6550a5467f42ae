package leafveil.crypto.rlwe;

import static leafveil.crypto.rlwe.Ring.DEGREE;
import static leafveil.crypto.rlwe.Ring.LIMBS;
import static leafveil.crypto.rlwe.Ring.PRIMES;

import java.nio.ByteBuffer;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;

/** Lets the party that computed a ciphertext hand it back with no trace of how: circuit privacy. Thread-safe. */
public final class PublicKey {
    public static final int BYTES = Ciphertext.FRESH_BYTES;

    private static final int FLOOD_DIGIT_BITS = 36;

    /** x / q is, up to an integer, the sum over the primes p of (x * factor mod p) / p. */
    private static final double[] CRT_FACTORS = PRIMES.stream()
            .mapToDouble(prime -> prime.inverse(Ring.MODULUS.divide(prime.big())))
            .toArray();

    private final Ciphertext encryptedZero;

    private PublicKey(Ciphertext encryptedZero) {
        this.encryptedZero = encryptedZero;
    }

    public static PublicKey read(byte[] bytes) throws InvalidMessageException {
        return new PublicKey(Ciphertext.read(bytes));
    }

    /**
     * A reply that decrypts to {@code sum - subtrahends} at the positions. The other coefficients of the body are left
     * out, so they cannot be decrypted. This uses {@code sum} up.
     */
    public byte[] release(Ciphertext sum, int[] positions, int[] subtrahends, ReplyFormat format) {
        return release(sum, positions, subtrahends, format, Prg.fresh());
    }

    byte[] release(Ciphertext sum, int[] positions, int[] subtrahends, ReplyFormat format, Prg random) {
        // Re-randomise, or the mask would be a known linear function of the factors.
        sum.addProduct(encryptedZero, Polynomial.of(Noise.ternary(random, DEGREE)));
        double[][] mask = sum.mask.intoResidues();
        addError(mask, random);

        // Flood, or the noise would be one.
        double[][] body = select(sum.body.intoResidues(), positions);
        addFlood(body, format.floodBits(), random);

        long[] smallBody = switchModulus(body, format.bodyBits());
        for (int i = 0; i < smallBody.length; i++) {
            smallBody[i] -= (long) subtrahends[i] << (format.bodyBits() - format.messageBits());
        }
        byte[] reply = new byte[format.bytes(positions.length)];
        ByteBuffer out = Bits.wrap(reply);
        Bits.pack(out, switchModulus(mask, format.maskBits()), format.maskBits());
        Bits.pack(out, smallBody, format.bodyBits());
        return reply;
    }

    private static void addError(double[][] residues, Prg random) {
        int[] error = Noise.error(random, DEGREE);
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
                Prime prime = PRIMES.get(limb);
                residues[limb][i] += prime.multiply(prime.multiply(top, base) + middle, base) + bottom;
            }
        }
    }

    /** {@code round(x * 2^bits / q)}, to within 1/32 before the rounding. */
    private static long[] switchModulus(double[][] residues, int bits) {
        double[] fractions = new double[residues[0].length];
        for (int limb = 0; limb < LIMBS; limb++) {
            Prime prime = PRIMES.get(limb);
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
