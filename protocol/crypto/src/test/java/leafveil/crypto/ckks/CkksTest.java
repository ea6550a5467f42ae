package leafveil.crypto.ckks;

import static leafveil.crypto.ckks.CkksExchange.FACTORS;
import static leafveil.crypto.ckks.CkksExchange.FIRST;
import static leafveil.crypto.ckks.CkksExchange.PARAMETERS;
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
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class CkksTest {
    private static final double CLOSE = 2e-4;

    private final CkksSecretKey secretKey = new CkksSecretKey(PARAMETERS);
    private final CkksEvaluator evaluator = new CkksEvaluator(PARAMETERS, secretKey.publicKeys());
    private final CkksCiphertext first = evaluator.read(secretKey.encrypt(FIRST));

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

    @Property(seed = "1", tries = 4, shrinking = ShrinkingMode.OFF)
    void aChainOfProductsGoesOnThroughRefreshes(@ForAll long seed) throws IOException {
        double[] expected = CkksExchange.values(seed);
        CkksCiphertext vector = evaluator.read(secretKey.encrypt(expected));
        for (int step = 0; step < 4; step++) {
            vector = evaluator.multiplyPlainSum(List.of(evaluator.rotate(ready(vector))), _ -> bySlot(_ -> 0.25));
            vector = evaluator.add(ready(vector), bySlot(_ -> -0.5));
            CkksEvaluator.Products square = evaluator.products(evaluator.levelOf(vector));
            square.add(vector, vector);
            vector = square.total();
            double[] before = expected;
            expected = bySlot(i -> Math.pow(before[(i + 1) % before.length] / 4 - 0.5, 2));
        }

        assertThat(secretKey.decrypt(vector)).containsExactly(expected, within(CLOSE));
    }

    @Test
    void theOwnerSeesOnlyUniformNumbersInARefresh() throws IOException {
        byte[] message = evaluator.masked(first).message();
        byte[] again = evaluator.masked(first).message();

        assertThat(secretKey.open(message))
                .doesNotContainAnyElementsOf(secretKey.open(again))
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
            errors[i] = Math.abs(secretKey.mean(evaluator.mean(first, -8)) - mean);
        }

        assertThat(Arrays.stream(errors).max().orElseThrow()).isBetween(0x1p-10, 0x1p-9 + 1e-5);
    }

    private CkksCiphertext ready(CkksCiphertext vector) throws IOException {
        if (evaluator.levelOf(vector) > 0) {
            return vector;
        }
        CkksEvaluator.Masked masked = evaluator.masked(vector);
        return masked.restored(secretKey.encrypt(secretKey.open(masked.message())));
    }

    private static double[] bySlot(IntToDoubleFunction value) {
        return IntStream.range(0, PARAMETERS.slots()).mapToDouble(value).toArray();
    }
}
