package leafveil.crypto.ckks;

import static leafveil.crypto.ckks.CkksExchange.CHAIN;
import static leafveil.crypto.ckks.CkksExchange.FACTORS;
import static leafveil.crypto.ckks.CkksExchange.FIRST;
import static leafveil.crypto.ckks.CkksExchange.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import leafveil.crypto.rlwe.Crt;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class CkksTest {
    private static final double CLOSE = 2e-4;

    private final Owner owner = new Owner(CHAIN);
    private final Calculator calculator = new Calculator(CHAIN, owner.publicKeys());
    private final Encrypted first = calculator.read(owner.encrypt(FIRST));

    CkksTest() throws IOException {}

    /** Its verdict was recorded by {@code src/test/seal/ckks.mjs}. */
    @Test
    void sealAcceptsTheParametersReadsOurResultsAndGetsTheSame() throws Exception {
        var seal = new Properties();
        try (InputStream in = CkksTest.class.getResourceAsStream("seal.properties")) {
            seal.load(in);
        }
        Function<String, double[]> decoded =
                key -> Arrays.stream(seal.getProperty(key).split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray();

        for (Map.Entry<String, byte[]> file : CkksExchange.files().entrySet()) {
            assertThat(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(file.getValue())))
                    .isEqualTo(seal.getProperty("given." + file.getKey()));
        }
        assertThat(seal.getProperty("secure")).isEqualTo("true");
        assertThat(decoded.apply("ours.first")).containsExactly(FIRST, within(CLOSE));
        Map.of(
                        "product", bySlot(i -> FIRST[i] * SECOND[i]),
                        "weighted", bySlot(i -> FIRST[i] * FACTORS[i]),
                        "rotated", bySlot(i -> FIRST[(i + 1) % FIRST.length]))
                .forEach((name, expected) -> assertThat(decoded.apply("ours." + name))
                        .containsExactly(expected, within(CLOSE))
                        .containsExactly(decoded.apply("seals." + name), within(CLOSE)));
    }

    @Test
    void everyScaleStaysWithinTheStandardsModulusAndLeavesALevel() {
        for (int bits = Chain.LEAST_SCALE_BITS; bits <= Chain.MOST_SCALE_BITS; bits++) {
            var chain = new Chain(bits, 2);
            var all = new Crt(
                    chain.withSpecial(chain.moduli).stream().map(Modulus::prime).toList());

            assertThat(all.modulus().bitLength()).isLessThanOrEqualTo(218);
            assertThat(chain.levels()).isPositive();
            assertThat(chain.lowest.modulus().bitLength()).isGreaterThanOrEqualTo(bits + 59);
        }
    }

    @Property(seed = "1", tries = 4, shrinking = ShrinkingMode.OFF)
    void aChainOfProductsGoesOnThroughRefreshes(@ForAll long seed) throws IOException {
        double[] expected = CkksExchange.values(seed);
        Encrypted vector = calculator.read(owner.encrypt(expected));
        for (int step = 0; step < 4; step++) {
            vector = calculator.weighted(List.of(calculator.rotated(ready(vector))), _ -> bySlot(_ -> 0.25));
            vector = calculator.plus(ready(vector), bySlot(_ -> -0.5));
            Calculator.Products square = calculator.products(calculator.levelOf(vector));
            square.add(vector, vector);
            vector = square.total();
            double[] before = expected;
            expected = bySlot(i -> Math.pow(before[(i + 1) % before.length] / 4 - 0.5, 2));
        }

        assertThat(owner.decrypt(vector)).containsExactly(expected, within(CLOSE));
    }

    @Test
    void theOwnerSeesOnlyUniformNumbersInARefresh() throws IOException {
        byte[] message = calculator.masked(first).message();
        byte[] again = calculator.masked(first).message();

        assertThat(owner.open(message))
                .doesNotContainAnyElementsOf(owner.open(again))
                .allSatisfy(number -> assertThat(number.bitLength()).isBetween(55, 88));
        assertThat(Arrays.mismatch(message, again))
                .as("where the masks first differ")
                .isBetween(0, 8);
    }

    @Test
    void aMeanIsBlurredWithinItsBound() throws IOException {
        double mean = Arrays.stream(FIRST).average().orElseThrow();
        double[] errors = new double[40];
        for (int i = 0; i < errors.length; i++) {
            errors[i] = Math.abs(owner.mean(calculator.mean(first, -8)) - mean);
        }

        assertThat(Arrays.stream(errors).max().orElseThrow()).isBetween(0x1p-10, 0x1p-9 + 1e-5);
    }

    private Encrypted ready(Encrypted vector) throws IOException {
        if (calculator.levelOf(vector) > 0) {
            return vector;
        }
        Calculator.Masked masked = calculator.masked(vector);
        return masked.restored(owner.encrypt(owner.open(masked.message())));
    }

    private static double[] bySlot(IntToDoubleFunction value) {
        return IntStream.range(0, CHAIN.slots()).mapToDouble(value).toArray();
    }
}
