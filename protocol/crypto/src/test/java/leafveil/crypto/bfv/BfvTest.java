package leafveil.crypto.bfv;

import static leafveil.crypto.bfv.BfvParameters.DEGREE;
import static leafveil.crypto.bfv.Schoolbook.EVERYWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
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

    private static final byte[] SEED = Prg.freshSeed();

    private final int[] keyCoefficients = NoiseSampler.ternary(Prg.fresh(), DEGREE);
    private final BfvSecretKey key = new BfvSecretKey(keyCoefficients);
    private final BfvPublicKey publicKey = BfvPublicKey.read(key.publicKey(SEED), SEED);

    BfvTest() throws IOException {}

    @Property(seed = "1", tries = 20)
    void theSharesOfAProductAddUpToTheSchoolbookOne(@ForAll @IntRange(min = 1, max = 32) int bits, @ForAll long seed)
            throws IOException {
        int[] message = Schoolbook.random(seed, 32);
        int[] factor = Schoolbook.random(seed + 1, 16);

        long[] expected = Schoolbook.multiply(message, factor);

        assertThat(decrypt(key, product(key.encrypt(message, bits, SEED), factor), bits))
                .isEqualTo(Schoolbook.signed(expected, bits));
    }

    @Test
    void aVeryLongSumStaysExact() throws IOException {
        int terms = 40_000;
        int[] message = Schoolbook.random(1, 32);
        int[] factor = Schoolbook.random(2, 8);
        BfvCiphertext encrypted = BfvCiphertext.read(key.encrypt(message, 32, SEED), SEED);
        RnsPolynomial polynomial = BfvParameters.plaintext(factor);
        BfvCiphertext sum = BfvCiphertext.zero();
        for (int i = 0; i < terms; i++) {
            sum.addProduct(encrypted, polynomial);
        }

        long[] expected = Arrays.stream(Schoolbook.multiply(message, factor))
                .map(value -> value * terms)
                .toArray();

        assertThat(decrypt(key, sum, 32)).isEqualTo(Schoolbook.signed(expected, 32));
    }

    /** The limits were worked out apart from this code, by the formula in docs/protocol.md. */
    @ParameterizedTest
    @CsvSource({"20, 335151280545441.7", "32, 81824035102.3796"})
    void theNoiseBoundGivesItsKnownAnswers(int bits, double factorSum) {
        assertThat(new ReplyFormat(bits).maxFactorSum()).isCloseTo(factorSum, within(0.5));
    }

    @Test
    void theNoiseThatTheBoundAllowsLeavesTheSharesRight() throws IOException {
        BfvCiphertext noisy = product(key.encrypt(ZEROS, 32, SEED), Arrays.copyOf(new int[] {1}, DEGREE));
        int[] noise = new int[DEGREE];
        Arrays.setAll(noise, i -> (i % 2 == 0 ? 1 : -1) * (int) (21.5 * new ReplyFormat(32).maxFactorSum() / 1024));
        noisy.c0.addProduct(
                BfvParameters.plaintext(noise), BfvParameters.plaintext(Arrays.copyOf(new int[] {1024}, DEGREE)));

        assertThat(decrypt(key, noisy, 32)).isEqualTo(ZEROS);
    }

    @Test
    void aReplyIsTheSameWhateverTheClientSent() throws IOException {
        int[] factor = Schoolbook.random(2, 10);
        byte[] honest = key.encrypt(Schoolbook.random(1, 20), 20, SEED);
        byte[] random = new byte[BfvCiphertext.FRESH_BYTES];
        RnsPolynomial.uniform(BfvParameters.BASE, Prg.freshSeed()).write(Bits.wrap(random));
        byte[] zero = new byte[BfvCiphertext.FRESH_BYTES];
        byte[] randomness = Prg.freshSeed();
        byte[] expected = publicKey
                .share(product(honest, factor), EVERYWHERE, FORMAT, new Prg(randomness))
                .message();

        for (byte[] malformedKey : List.of(random, zero)) {
            for (byte[] query : List.of(honest, random, zero)) {
                assertThat(BfvPublicKey.read(malformedKey, SEED)
                                .share(product(query, factor), EVERYWHERE, FORMAT, new Prg(randomness))
                                .message())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aReplyIsRerandomised() throws IOException {
        byte[] query = key.encrypt(Schoolbook.random(1, 20), 20, SEED);
        int[] factor = Schoolbook.random(2, 10);
        long[] first = Bits.unpack(
                Bits.wrap(publicKey
                        .share(product(query, factor), EVERYWHERE, FORMAT)
                        .message()),
                DEGREE,
                FORMAT.c1Bits());
        long[] second = Bits.unpack(
                Bits.wrap(publicKey
                        .share(product(query, factor), EVERYWHERE, FORMAT)
                        .message()),
                DEGREE,
                FORMAT.c1Bits());

        double[] differences = IntStream.range(0, DEGREE)
                .mapToDouble(i ->
                        Math.scalb((double) Bits.signExtend(first[i] - second[i], FORMAT.c1Bits()), -FORMAT.c1Bits()))
                .toArray();
        assertThat(deviation(differences))
                .as("as far apart as two uniform numbers")
                .isBetween(0.275, 0.302);
    }

    @Test
    void everyEncryptionHasAFreshErrorOfTheStandardsWidth() throws IOException {
        byte[] first = key.encrypt(ZEROS, 20, SEED);
        byte[] second = key.encrypt(ZEROS, 20, SEED);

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
        assertThat(decrypt(own, BfvCiphertext.read(own.publicKey(SEED), SEED), 20))
                .isEqualTo(ZEROS);
        assertThat(decrypt(BfvSecretKey.generate(), BfvCiphertext.read(own.publicKey(SEED), SEED), 20))
                .isNotEqualTo(ZEROS);
    }

    @Test
    void aValueBeyondTheModulusIsRefused() {
        byte[] fresh = key.publicKey(SEED);
        Arrays.fill(fresh, 100, 120, (byte) -1);

        assertThatThrownBy(() -> BfvCiphertext.read(fresh, SEED)).hasMessageContaining("beyond its modulus");
    }

    private double[] errorOf(byte[] encryptedZero) throws IOException {
        BfvCiphertext ciphertext = BfvCiphertext.read(encryptedZero, SEED);
        ciphertext.c0.addProduct(ciphertext.c1, BfvParameters.plaintext(keyCoefficients));
        double[] error = ciphertext.c0.intoResidues()[0];
        BfvParameters.PRIMES.getFirst().scale(error, 1);
        return error;
    }

    private static BfvCiphertext product(byte[] fresh, int[] factor) throws IOException {
        BfvCiphertext sum = BfvCiphertext.zero();
        sum.addProduct(BfvCiphertext.read(fresh, SEED), BfvParameters.plaintext(factor));
        return sum;
    }

    /** Adds up the two parties' shares. */
    static int[] decrypt(BfvSecretKey key, BfvCiphertext sum, int bits) throws IOException {
        var format = new ReplyFormat(bits);
        byte[] seed = Prg.freshSeed();
        BfvPublicKey.Reply reply = BfvPublicKey.read(key.publicKey(seed), seed).share(sum, EVERYWHERE, format);
        long[] shares = key.share(reply.message(), EVERYWHERE, format);
        Arrays.setAll(shares, i -> (shares[i] + reply.shares()[i]) >> ReplyFormat.GUARD_BITS);
        return Schoolbook.signed(shares, bits);
    }

    private static double deviation(double[] values) {
        return Math.sqrt(
                Arrays.stream(values).map(value -> value * value).average().orElseThrow());
    }
}
