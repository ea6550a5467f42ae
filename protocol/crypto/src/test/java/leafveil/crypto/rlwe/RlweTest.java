package leafveil.crypto.rlwe;

import static leafveil.crypto.rlwe.Ring.DEGREE;
import static leafveil.crypto.rlwe.Schoolbook.EVERYWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RlweTest {
    private static final ReplyFormat FORMAT = new ReplyFormat(20);
    private static final int[] ZEROS = new int[DEGREE];

    /** In the units of {@link SecretKey#noisyMessage}. */
    private static final int BEARABLE_NOISE = 4096;

    private final int[] keyCoefficients = Noise.ternary(Prg.fresh(), DEGREE);
    private final SecretKey key = new SecretKey(keyCoefficients);
    private final PublicKey publicKey = PublicKey.read(key.publicKey());

    RlweTest() throws IOException {}

    @Property(seed = "1", tries = 20)
    void aReleasedProductDecryptsToTheSchoolbookOneLessTheShare(
            @ForAll @IntRange(min = 1, max = 32) int bits, @ForAll long seed) throws IOException {
        int[] message = Schoolbook.random(seed, 32);
        int[] factor = Schoolbook.random(seed + 1, 16);
        int[] share = Schoolbook.random(seed + 2, 32);
        long[] expected = Schoolbook.multiply(message, factor);
        Arrays.setAll(expected, i -> expected[i] - share[i]);
        var format = new ReplyFormat(bits);

        byte[] reply = release(product(key.encrypt(message, bits), factor), share, format);

        assertThat(key.decrypt(reply, EVERYWHERE, format)).isEqualTo(Schoolbook.signed(expected, bits));
    }

    @Test
    void aVeryLongSumStaysExact() throws IOException {
        int terms = 40_000;
        int[] message = Schoolbook.random(1, 32);
        int[] factor = Schoolbook.random(2, 16);
        Ciphertext encrypted = Ciphertext.read(key.encrypt(message, 32));
        Polynomial polynomial = Polynomial.of(factor);
        Ciphertext sum = Ciphertext.zero();
        for (int i = 0; i < terms; i++) {
            sum.addProduct(encrypted, polynomial);
        }
        var format = new ReplyFormat(32);
        long[] expected = Arrays.stream(Schoolbook.multiply(message, factor))
                .map(value -> value * terms)
                .toArray();

        assertThat(key.decrypt(release(sum, ZEROS, format), EVERYWHERE, format))
                .isEqualTo(Schoolbook.signed(expected, 32));
    }

    @Test
    void theFloodFillsAQuarterOfTheBearableNoise() {
        byte[] reply = release(Ciphertext.zero(), ZEROS, FORMAT);
        double[] noise = Arrays.stream(key.noisyMessage(reply, EVERYWHERE, FORMAT))
                .mapToDouble(value -> (double) Bits.signExtend(value, FORMAT.maskBits()) / BEARABLE_NOISE)
                .toArray();

        // Uniform over a quarter, and the body's rounding over an eighth, give 0.161. The rounding alone gives 0.072.
        assertThat(deviation(noise)).isBetween(0.15, 0.172);
    }

    @Test
    void aReplyIsRerandomised() throws IOException {
        byte[] query = key.encrypt(Schoolbook.random(1, 20), 20);
        int[] factor = Schoolbook.random(2, 10);
        long[] first =
                Bits.unpack(Bits.wrap(release(product(query, factor), ZEROS, FORMAT)), DEGREE, FORMAT.maskBits());
        long[] second =
                Bits.unpack(Bits.wrap(release(product(query, factor), ZEROS, FORMAT)), DEGREE, FORMAT.maskBits());

        double[] differences = IntStream.range(0, DEGREE)
                .mapToDouble(i -> Math.scalb(
                        (double) Bits.signExtend(first[i] - second[i], FORMAT.maskBits()), -FORMAT.maskBits()))
                .toArray();
        assertThat(deviation(differences))
                .as("as far apart as two uniform numbers")
                .isBetween(0.275, 0.302);
    }

    @Test
    void aReplyHoldsOnlyTheCoefficientsAskedFor() {
        byte[] reply = publicKey.release(Ciphertext.zero(), new int[] {7, 9}, new int[2], FORMAT);

        assertThat(reply).hasSize(DEGREE * FORMAT.maskBits() / Byte.SIZE + Long.BYTES);
    }

    @Test
    void everyEncryptionHasAFreshMaskAndAFreshErrorOfTheStandardsWidth() throws IOException {
        byte[] first = key.encrypt(ZEROS, 20);
        byte[] second = key.encrypt(ZEROS, 20);

        assertThat(Arrays.copyOf(first, Prg.SEED_BYTES)).isNotEqualTo(Arrays.copyOf(second, Prg.SEED_BYTES));
        assertThat(errorOf(first)).isNotEqualTo(errorOf(second));
        assertThat(deviation(errorOf(first))).isBetween(3.0, 3.5);
    }

    @Test
    void keysAreUniformlyTernaryAndFresh() throws IOException {
        for (int value = -1; value <= 1; value++) {
            int wanted = value;
            assertThat(Arrays.stream(keyCoefficients)
                            .filter(each -> each == wanted)
                            .count())
                    .isBetween(1150L, 1580L);
        }
        SecretKey own = SecretKey.generate();
        byte[] reply = PublicKey.read(own.publicKey()).release(Ciphertext.zero(), EVERYWHERE, ZEROS, FORMAT);
        assertThat(own.decrypt(reply, EVERYWHERE, FORMAT)).isEqualTo(ZEROS);
        assertThat(SecretKey.generate().decrypt(reply, EVERYWHERE, FORMAT)).isNotEqualTo(ZEROS);
    }

    @Test
    void aValueBeyondTheModulusIsRefused() {
        byte[] fresh = key.publicKey();
        Arrays.fill(fresh, 100, 120, (byte) -1);

        assertThatThrownBy(() -> Ciphertext.read(fresh)).hasMessageContaining("beyond its modulus");
    }

    private double[] errorOf(byte[] encryptedZero) throws IOException {
        Ciphertext ciphertext = Ciphertext.read(encryptedZero);
        ciphertext.body.addProduct(ciphertext.mask, Polynomial.of(keyCoefficients));
        double[] error = ciphertext.body.intoResidues()[0];
        Ring.PRIMES.getFirst().scale(error, 1);
        return error;
    }

    private static Ciphertext product(byte[] fresh, int[] factor) throws IOException {
        Ciphertext sum = Ciphertext.zero();
        sum.addProduct(Ciphertext.read(fresh), Polynomial.of(factor));
        return sum;
    }

    private byte[] release(Ciphertext sum, int[] share, ReplyFormat format) {
        return publicKey.release(sum, EVERYWHERE, share, format);
    }

    private static double deviation(double[] values) {
        return Math.sqrt(
                Arrays.stream(values).map(value -> value * value).average().orElseThrow());
    }
}
