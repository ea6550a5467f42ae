package leafveil.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import leafveil.classroom.attacks.MaskReuse;
import leafveil.classroom.attacks.ModelExtraction;
import leafveil.classroom.fusion.StageGraph;
import leafveil.classroom.primitives.EncryptedSum;
import leafveil.classroom.primitives.GarblingDemo;
import leafveil.classroom.primitives.PixelShares;
import leafveil.crypto.circuit.GateCount;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ExperimentsTest {
    private final Picture leaf = DrawnLeaf.EARLY_BLIGHT.draw(128);

    @Test
    void sharesOfAPixelAddUpAndSpreadEvenly() {
        PixelShares shares = PixelShares.of(200);

        assertThat(shares.sum()).isEqualTo(200);
        assertThat(shares.tally()).allSatisfy(count -> assertThat(count).isBetween(780, 1220));
    }

    @Test
    void decryptionIsRightWhileThereIsABudgetAndThenWrong() throws IOException {
        List<EncryptedSum> story = EncryptedSum.story(12, 30);

        assertThat(story.subList(0, 3)).map(EncryptedSum::decrypted).containsExactly(12, 42, 42_042);
        assertThat(story.getFirst().budgetBits()).isBetween(53, 57);
        assertThat(story.get(2).budgetBits() - story.get(3).budgetBits()).isBetween(9, 11);
        assertThat(story)
                .filteredOn(sum -> sum.budgetBits() > 0)
                .allSatisfy(sum -> assertThat(sum.decrypted()).isEqualTo(sum.expected()));
        assertThat(story.getLast().budgetBits()).isZero();
    }

    @Test
    void theLabelsThatAreHeldAreThoseOfTheTrueBits() throws IOException {
        var demo = new GarblingDemo();
        for (int bits = 0; bits < 4; bits++) {
            GarblingDemo.Run run = demo.and(bits / 2, bits % 2);

            assertThat(demo.transfer(bits % 2).wire().value()).isEqualTo(bits % 2);
            assertThat(List.of(run.company(), run.farmer(), run.gates()))
                    .map(wires -> wires.getFirst().value())
                    .containsExactly(bits / 2, bits % 2, bits / 3);
            assertThat(run.output()).isEqualTo(bits / 3);
        }
        for (int sum = -512; sum < 512; sum += 13) {
            GarblingDemo.Run run = demo.relu(sum).run();
            assertThat(run.output()).isEqualTo(Math.clamp(sum >> 3, 0, 31));
            assertThat(run.gates())
                    .hasSize(GateCount.of(GarblingDemo.RELU).andGates())
                    .noneMatch(wire -> wire.value() < 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSamePhotoTwiceCancelsOnlyUnderAReusedMask(boolean reused) throws IOException {
        int[] difference = MaskReuse.of(leaf, leaf, reused).difference().toArgb();

        assertThat(Arrays.stream(difference).allMatch(colour -> colour == 0xFF808080))
                .isEqualTo(reused);
    }

    @Test
    void oneAnswerMoreThanThereAreWeightsGivesThemAll() throws IOException {
        ModelExtraction extraction = ModelExtraction.of(leaf);

        assertThat(extraction.recovered()).isEqualTo(extraction.weights());
        assertThat(List.of(extraction.rightAfter(1), extraction.rightAfter(257)))
                .containsExactly(0L, 256L);
    }

    @Test
    void theDiagramsAreOfTheDesignsThatWereFused() throws IOException {
        Function<List<StageGraph.Box>, Set<Integer>> sources = boxes -> boxes.stream()
                .filter(box -> box.kind() == StageGraph.Kind.SOURCE)
                .map(StageGraph.Box::size)
                .collect(Collectors.toSet());

        List<StageGraph> blueprints = StageGraph.shipped();

        assertThat(blueprints.stream().mapToInt(StageGraph::relus).sum()).isEqualTo(30_720 + 32_768);
        assertThat(blueprints)
                .allSatisfy(stage -> assertThat(sources.apply(stage.before())).isEqualTo(sources.apply(stage.after())));
    }
}
