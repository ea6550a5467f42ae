package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;
import static leafveil.crypto.bfv.Schoolbook.EVERYWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;
import leafveil.crypto.ring.NoiseSampler;
import leafveil.crypto.ring.RnsPolynomial;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BfvTest {
    private static final ReplyFormat FORMAT = new ReplyFormat(20);
    private static final int[] ZEROS = new int[DEGREE];

    /** In the units of {@link BfvSecretKey#noisyMessage}. */
    private static final int BEARABLE_NOISE = 4096;

    private final int[] keyCoefficients = NoiseSampler.ternary(Prg.fresh(), DEGREE);
    private final BfvSecretKey key = new BfvSecretKey(keyCoefficients);
    private final BfvPublicKey publicKey = BfvPublicKey.read(key.publicKey());

    BfvTest() throws IOException {}

    @Property(seed = "1", tries = 20)
    void aReleasedProductDecryptsToTheSchoolbookOneLessTheShare(
            @ForAll @IntRange(min = 1, max = 32) int bits, @ForAll long seed) throws IOException {
        int[] message = Schoolbook.random(seed, 32);
        int[] factor = Schoolbook.random(seed + 1, 16);
        int[] share = Schoolbook.random(seed + 2, 32);
        long[] expected = Schoolbook.multiply(message, factor);
        Arrays.setAll(expected, i -> expected[i] - share[i]);
        var format = new ReplyFormat(bits);

        byte[] reply = sanitise(product(key.encrypt(message, bits), factor), share, format);

        assertThat(key.decrypt(reply, EVERYWHERE, format)).isEqualTo(Schoolbook.signed(expected, bits));
    }

    @Test
    void aVeryLongSumStaysExact() throws IOException {
        int terms = 40_000;
        int[] message = Schoolbook.random(1, 32);
        int[] factor = Schoolbook.random(2, 16);
        BfvCiphertext encrypted = BfvCiphertext.read(key.encrypt(message, 32));
        RnsPolynomial polynomial = BfvParameters.plaintext(factor);
        BfvCiphertext sum = BfvCiphertext.zero();
        for (int i = 0; i < terms; i++) {
            sum.addProduct(encrypted, polynomial);
        }
        var format = new ReplyFormat(32);
        long[] expected = Arrays.stream(Schoolbook.multiply(message, factor))
                .map(value -> value * terms)
                .toArray();

        assertThat(key.decrypt(sanitise(sum, ZEROS, format), EVERYWHERE, format))
                .isEqualTo(Schoolbook.signed(expected, 32));
    }

    @Test
    void theFloodFillsAQuarterOfTheBearableNoise() {
        byte[] reply = sanitise(BfvCiphertext.zero(), ZEROS, FORMAT);
        double[] noise = Arrays.stream(key.noisyMessage(reply, EVERYWHERE, FORMAT))
                .mapToDouble(value -> (double) Bits.signExtend(value, FORMAT.c1Bits()) / BEARABLE_NOISE)
                .toArray();

        // Uniform over a quarter, and the body's rounding over an eighth, give 0.161. The rounding alone gives 0.072.
        assertThat(deviation(noise)).isBetween(0.15, 0.172);
    }

    /** The expected values were worked out apart from this code, by the formula in docs/protocol.md. */
    @ParameterizedTest
    @CsvSource({"20, 0x1p20, 0x1p7, -67.8994756", "32, 0x1p24, 0x1p15, -51.6366091"})
    void theFloodingBoundGivesItsKnownAnswers(int bits, double factorSum, double factorMax, double log2Distance) {
        assertThat(Math.log(new ReplyFormat(bits).leakage(factorSum, factorMax)) / Math.log(2))
                .isCloseTo(log2Distance, within(1e-6));
    }

    @Test
    void aReplyIsRerandomised() throws IOException {
        byte[] query = key.encrypt(Schoolbook.random(1, 20), 20);
        int[] factor = Schoolbook.random(2, 10);
        long[] first = Bits.unpack(Bits.wrap(sanitise(product(query, factor), ZEROS, FORMAT)), DEGREE, FORMAT.c1Bits());
        long[] second =
                Bits.unpack(Bits.wrap(sanitise(product(query, factor), ZEROS, FORMAT)), DEGREE, FORMAT.c1Bits());

        double[] differences = IntStream.range(0, DEGREE)
                .mapToDouble(i ->
                        Math.scalb((double) Bits.signExtend(first[i] - second[i], FORMAT.c1Bits()), -FORMAT.c1Bits()))
                .toArray();
        assertThat(deviation(differences))
                .as("as far apart as two uniform numbers")
                .isBetween(0.275, 0.302);
    }

    @Test
    void aReplyHoldsOnlyTheCoefficientsAskedFor() {
        byte[] reply = publicKey.sanitise(BfvCiphertext.zero(), new int[] {7, 9}, new int[2], FORMAT);

        assertThat(reply).hasSize(DEGREE * FORMAT.c1Bits() / Byte.SIZE + Long.BYTES);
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
        BfvSecretKey own = BfvSecretKey.generate();
        byte[] reply = BfvPublicKey.read(own.publicKey()).sanitise(BfvCiphertext.zero(), EVERYWHERE, ZEROS, FORMAT);
        assertThat(own.decrypt(reply, EVERYWHERE, FORMAT)).isEqualTo(ZEROS);
        assertThat(BfvSecretKey.generate().decrypt(reply, EVERYWHERE, FORMAT)).isNotEqualTo(ZEROS);
    }

    @Test
    void aValueBeyondTheModulusIsRefused() {
        byte[] fresh = key.publicKey();
        Arrays.fill(fresh, 100, 120, (byte) -1);

        assertThatThrownBy(() -> BfvCiphertext.read(fresh)).hasMessageContaining("beyond its modulus");
    }

    private double[] errorOf(byte[] encryptedZero) throws IOException {
        BfvCiphertext ciphertext = BfvCiphertext.read(encryptedZero);
        ciphertext.c0.addProduct(ciphertext.c1, BfvParameters.plaintext(keyCoefficients));
        double[] error = ciphertext.c0.intoResidues()[0];
        BfvParameters.PRIMES.getFirst().scale(error, 1);
        return error;
    }

    private static BfvCiphertext product(byte[] fresh, int[] factor) throws IOException {
        BfvCiphertext sum = BfvCiphertext.zero();
        sum.addProduct(BfvCiphertext.read(fresh), BfvParameters.plaintext(factor));
        return sum;
    }

    private byte[] sanitise(BfvCiphertext sum, int[] share, ReplyFormat format) {
        return publicKey.sanitise(sum, EVERYWHERE, share, format);
    }

    private static double deviation(double[] values) {
        return Math.sqrt(
                Arrays.stream(values).map(value -> value * value).average().orElseThrow());
    }
}
