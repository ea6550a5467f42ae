package leafveil.protocol.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.DelphiModelSpec;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.client.DelphiClient;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each policy gives exactly its part of the clear answer, and the rest is never put on the wire. */
class OutputPolicyTest {
    private static final ConvAxis AXIS = new ConvAxis(6, 3, 1, 1, 1, Padding.ZERO);

    private final Model model =
            RandomModels.of(new Random(4), new Shape(2, 6, 6), AXIS, AXIS, 4).with(new Calibration(1e-3, 0.8));
    private final int[] input = RandomModels.input(model, new Random(1));

    @Property(seed = "1", tries = 30, shrinking = ShrinkingMode.OFF)
    void everyPolicyIsExact(@ForAll long seed, @ForAll OutputPolicy policy, @ForAll Backend backend)
            throws IOException {
        var random = new Random(seed);
        Model any = RandomModels.of(random)
                .with(new Calibration(Math.pow(10, -random.nextInt(6)), random.nextDouble(), random.nextBoolean()));
        int[] photo = RandomModels.input(any, random);
        try (var parties = Parties.serving(any, policy)) {
            assertThat(new DelphiClient(parties.channel()).classify(backend, photo))
                    .isEqualTo(any.answer(photo, policy));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aStricterPolicyGivesLessAndSendsLess(Backend backend) throws IOException {
        Map<OutputPolicy, ModelOutput> answers = new EnumMap<>(OutputPolicy.class);
        List<Integer> received = new ArrayList<>();
        for (OutputPolicy policy : OutputPolicy.values()) {
            try (var parties = Parties.serving(model, policy)) {
                var tap = new Tap(parties.channel());
                answers.put(policy, new DelphiClient(tap).classify(backend, input));
                received.add(tap.messages.stream()
                        .filter(message -> !message.sent())
                        .mapToInt(message -> message.bytes().length)
                        .sum());
                assertThat(tap.messages)
                        .filteredOn(message -> message.step() == ProtocolStep.APPLY_WEIGHTS && !message.sent())
                        .as("shares of sums, which would open them")
                        .isNotEmpty()
                        .allSatisfy(message -> assertThat(message.bytes()).isEmpty());
                assertThat(tap.messages.getLast().sent())
                        .as("the server hears nothing of the answer")
                        .isFalse();
            }
        }

        ModelOutput all = answers.get(OutputPolicy.EXPLAIN);
        assertThat(all.map()).hasSize(36).anyMatch(cell -> cell > 0);
        assertThat(all.scores()).hasSize(5);
        assertThat(answers.get(OutputPolicy.SCORES))
                .isEqualTo(new ModelOutput(all.best(), all.clearLead(), all.scores(), List.of()));
        assertThat(answers.get(OutputPolicy.LABEL))
                .isEqualTo(new ModelOutput(all.best(), all.clearLead(), List.of(), List.of()));
        assertThat(answers.get(OutputPolicy.EXACT))
                .isEqualTo(new ModelOutput(
                        all.best(),
                        all.clearLead(),
                        Arrays.stream(model.evaluate(input)).boxed().toList(),
                        all.map()));
        assertThat(received.subList(0, 3)).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aClearLeadIsNeverClaimedBelowTheThreshold() {
        var random = new Random(1);
        Set<Boolean> seen = new HashSet<>();
        for (int trial = 0; trial < 300; trial++) {
            Model scaled = model.with(new Calibration(Math.pow(10, -random.nextDouble(2, 5)), 0.8));
            int[] photo = RandomModels.input(model, random);
            ModelOutput answer = scaled.answer(photo, OutputPolicy.LABEL);
            double probability = scaled.plan().calibration().probabilities(scaled.evaluate(photo))[answer.best()];
            seen.add(answer.clearLead());
            assertThat(probability).isGreaterThanOrEqualTo(answer.clearLead() ? 0.8 : 0.2);
        }
        assertThat(seen).hasSize(2);
    }

    @Test
    void aModelWithoutPositionsHasNoMap() {
        var one = new ConvAxis(6, 6, 1, 0, 0, Padding.ZERO);
        Plan flat =
                RandomModels.of(new Random(1), new Shape(1, 6, 6), one, one, 4).plan();

        assertThat(new DelphiModelSpec(flat, OutputPolicy.EXPLAIN).policy()).isEqualTo(OutputPolicy.SCORES);
    }

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void roundedScoresAreWithinFourPointsAndShowNothingOfAClassFarBehind(@ForAll long seed, @ForAll boolean sigmoid) {
        var random = new Random(seed);
        var calibration = new Calibration(Math.pow(10, -random.nextDouble(2, 5)), 0.8, sigmoid);
        Model scaled = model.with(calibration);
        int[] photo = RandomModels.input(model, random);
        int[] exact = scaled.evaluate(photo);

        ModelOutput answer = scaled.answer(photo, OutputPolicy.SCORES);

        double[] probabilities = calibration.probabilities(
                answer.scores().stream().mapToInt(score -> score).toArray());
        assertThat(probabilities).containsExactly(calibration.probabilities(exact), within(0.04));
        assertThat(answer.scores().indexOf(Collections.max(answer.scores()))).isEqualTo(answer.best());
        for (int label = 0; label < exact.length; label++) {
            if (label != answer.best()
                    && ((sigmoid ? 0 : exact[answer.best()]) - exact[label]) * calibration.scoreStep() > 6.2) {
                assertThat(probabilities[label]).isZero();
            }
        }
    }
}
