package leafveil.protocol.tests;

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
import leafveil.crypto.ckks.CkksEvaluator;
import leafveil.crypto.ckks.CkksParameters;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.weights.encoder.Dense;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.ckks.client.CkksClient;
import leafveil.protocol.ckks.server.CkksServerProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Encrypted against clear, on small encoders with random weights. */
@Timeout(120)
class CkksProtocolTest {
    @ParameterizedTest
    @CsvSource({"8, 2, 2, 30", "6, 3, 1, 33"})
    void theEncryptedLogitsAreThoseOfTheClearEncoder(int width, int heads, int blocks, int scaleBits)
            throws IOException {
        var random = new Random(width);
        Encoder encoder = encoder(random, width, heads, blocks, scaleBits);
        int[] input = random.ints(LeafGridSpec.SHAPE.size(), 100, 156).toArray();

        try (var parties = serving(encoder)) {
            var tap = new Tap(parties.channel());
            ModelOutput answer = new CkksClient(tap).classify(input);

            ModelOutput clear = encoder.answer(input, OutputPolicy.SCORES);
            assertThat(encoder.spec().error(answer, clear)).isLessThan(0.003);
            assertThat(Collections.max(clear.scores()) - Collections.min(clear.scores()))
                    .isGreaterThan(1000);
            assertThat(tap.messages)
                    .filteredOn(message -> message.sent() && message.step() == ProtocolStep.REFRESH)
                    .as("all that the client sends back is a fresh ciphertext")
                    .isNotEmpty()
                    .allMatch(message ->
                            message.bytes().length == CkksEvaluator.freshBytes(new CkksParameters(scaleBits, 2)));
        }
    }

    @Test
    void eachBlockTakesNineLevels() {
        assertThat(encoder(new Random(1), 8, 2, 2, 30).depth()).isEqualTo(1 + 2 * 9 + 1);
    }

    @Test
    void logitsThatRunAwayAreNoDiagnosis() {
        CkksModelSpec spec = encoder(new Random(1), 8, 2, 1, 30).spec();

        for (double wild : new double[] {101, -1e30, Double.NaN}) {
            assertThat(spec.answerOf(new double[] {0, wild, 1}).scores()).containsOnly(0);
        }
    }

    @Test
    void itIsNotServedWhereOnlyTheLabelMayBeReleased() {
        assertThatThrownBy(() -> new CkksServerProtocol(encoder(new Random(1), 8, 2, 1, 30), OutputPolicy.LABEL))
                .hasMessageContaining("always releases its scores");
    }

    @Test
    void aFileOpensWholeOrIsRefused(@TempDir Path folder) throws IOException {
        Encoder encoder = encoder(new Random(1), 4, 2, 1, 30);
        int[] input = new Random(1).ints(LeafGridSpec.SHAPE.size(), 100, 156).toArray();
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
        return new Parties(channel -> new CkksServerProtocol(encoder, OutputPolicy.SCORES)
                .open(channel, ClientAccount.owner(TicketStore.NONE))
                .serve(Request.receive(channel)));
    }

    private static Encoder encoder(Random random, int width, int heads, int blocks, int scaleBits) {
        var spec =
                new CkksModelSpec(RandomModels.metadata(5), new Calibration(1e-4, 1), width, heads, blocks, scaleBits);
        BiFunction<Integer, Integer, Dense> dense = (inputs, outputs) -> Dense.of(
                inputs,
                outputs,
                (_, _) -> random.nextGaussian(0, 0.4 / Math.sqrt(inputs)),
                (_, _) -> random.nextGaussian(0, 0.3));
        return new Encoder(
                spec,
                dense.apply(PatchTokens.FEATURES, width),
                Stream.generate(() -> new Encoder.Block(
                                dense.apply(width, width),
                                dense.apply(width, width),
                                random.doubles(heads, -0.2, 0.2).boxed().toList(),
                                dense.apply(width, width),
                                dense.apply(width, spec.hidden()),
                                dense.apply(spec.hidden(), width)))
                        .limit(blocks)
                        .toList(),
                dense.apply(width, 5));
    }
}
