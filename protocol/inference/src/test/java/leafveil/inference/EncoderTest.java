package leafveil.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import leafveil.crypto.ckks.Calculator;
import leafveil.crypto.ckks.Chain;
import leafveil.inference.encoder.EncoderClient;
import leafveil.inference.encoder.ServedEncoder;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Step;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.encoder.Tokens;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Release;
import leafveil.models.weights.encoder.Dense;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Encrypted against clear, on small encoders with random weights. */
@Timeout(120)
class EncoderTest {
    @ParameterizedTest
    @CsvSource({"8, 2, 2, 30", "6, 3, 1, 33"})
    void theEncryptedLogitsAreThoseOfTheClearEncoder(int width, int heads, int blocks, int scaleBits)
            throws IOException {
        var random = new Random(width);
        Encoder encoder = encoder(random, width, heads, blocks, scaleBits);
        int[] input = random.ints(Tokens.GRID.size(), 100, 156).toArray();

        try (var parties = serving(encoder)) {
            var tap = new Tap(parties.channel());
            Answer answer = new EncoderClient(tap).classify(input);

            Answer clear = encoder.answer(input, Release.SCORES);
            assertThat(EncoderPlan.gap(answer, clear)).isLessThan(0.003);
            assertThat(Collections.max(clear.scores()) - Collections.min(clear.scores()))
                    .isGreaterThan(1000);
            assertThat(tap.messages)
                    .filteredOn(message -> message.sent() && message.step() == Step.REFRESH)
                    .as("all that the client sends back is a fresh ciphertext")
                    .isNotEmpty()
                    .allMatch(message -> message.bytes().length == Calculator.freshBytes(new Chain(scaleBits, 2)));
        }
    }

    @Test
    void eachBlockTakesNineLevels() {
        assertThat(encoder(new Random(1), 8, 2, 2, 30).depth()).isEqualTo(1 + 2 * 9 + 1);
    }

    @Test
    void logitsThatRunAwayAreNoDiagnosis() {
        EncoderPlan plan = encoder(new Random(1), 8, 2, 1, 30).plan();

        for (double wild : new double[] {101, -1e30, Double.NaN}) {
            assertThat(plan.answerOf(new double[] {0, wild, 1}).scores()).containsOnly(0);
        }
    }

    @Test
    void itIsNotServedWhereOnlyTheLabelMayBeReleased() {
        assertThatThrownBy(() -> new ServedEncoder(encoder(new Random(1), 8, 2, 1, 30), Release.LABEL))
                .hasMessageContaining("always releases its scores");
    }

    @Test
    void aFileOpensWholeOrIsRefused(@TempDir Path folder) throws IOException {
        Encoder encoder = encoder(new Random(1), 4, 2, 1, 30);
        int[] input = new Random(1).ints(Tokens.GRID.size(), 100, 156).toArray();
        EncoderFile.write(encoder, folder.resolve("a"));
        byte[] file = Files.readAllBytes(folder.resolve("a"));

        assertThat(EncoderFile.read(new ByteArrayInputStream(file), "a").logits(input))
                .containsExactly(encoder.logits(input), within(1e-4));
        for (int at = 10; at < file.length; at += 37) {
            byte[] flipped = file.clone();
            flipped[at] ^= 0x10;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(file, at))) {
                assertThatIOException()
                        .isThrownBy(() -> EncoderFile.read(new ByteArrayInputStream(damaged), "a"))
                        .withMessageStartingWith("a is ");
            }
        }
    }

    private static Parties serving(Encoder encoder) throws IOException {
        return new Parties(channel -> new ServedEncoder(encoder, Release.SCORES)
                .open(channel, TicketStore.NONE)
                .serve(Request.receive(channel)));
    }

    private static Encoder encoder(Random random, int width, int heads, int blocks, int scaleBits) {
        var plan = new EncoderPlan(RandomModels.identity(5), new Calibration(1e-4, 1), width, heads, blocks, scaleBits);
        BiFunction<Integer, Integer, Dense> dense = (inputs, outputs) -> Dense.of(
                inputs,
                outputs,
                (_, _) -> random.nextGaussian(0, 0.4 / Math.sqrt(inputs)),
                (_, _) -> random.nextGaussian(0, 0.3));
        return new Encoder(
                plan,
                dense.apply(Tokens.FEATURES, width),
                Stream.generate(() -> new Encoder.Block(
                                dense.apply(width, width),
                                dense.apply(width, width),
                                random.doubles(heads, -0.2, 0.2).boxed().toList(),
                                dense.apply(width, width),
                                dense.apply(width, plan.hidden()),
                                dense.apply(plan.hidden(), width)))
                        .limit(blocks)
                        .toList(),
                dense.apply(width, 5));
    }
}
