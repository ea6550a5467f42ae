package leafveil.classroom.lessons;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import leafveil.classroom.course.Step;
import leafveil.classroom.drawing.Element;
import leafveil.images.Rgb;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class AttackLessonsTest {
    @Test
    void onlyAReusedMaskLeavesThePhotosDifference() throws IOException {
        Map<String, Shown> walk = Shown.walk(Topic.REUSE.steps(Shown.MATERIALS));
        Shown reused = walk.get("predicted");
        List<Element.Image> firstReceivedSecondReceived = reused.elements("", Element.Image.class);
        int[] first = firstReceivedSecondReceived.get(0).picture().toArgb();
        int[] second = firstReceivedSecondReceived.get(2).picture().toArgb();
        int[] expected = IntStream.range(0, first.length)
                .map(i -> (Rgb.green(first[i]) - Rgb.green(second[i]) + 256) / 2)
                .toArray();
        Function<Shown, int[]> greens = shown ->
                Arrays.stream(shown.pixels("Their difference")).map(Rgb::green).toArray();

        assertThat(greens.apply(reused)).isEqualTo(expected);
        assertThat(reused.caption()).contains("100.0% of it matches");
        assertThat(greens.apply(walk.get("fresh"))).isNotEqualTo(expected);
        assertThat(walk.get("fresh").caption()).contains(" 0.0% of it matches");
    }

    @Test
    void thePredictedNumberOfAnswersCopiesTheModel() throws IOException {
        List<Step> steps = Topic.EXTRACTION.steps(Shown.MATERIALS);
        Map<String, Shown> walk = Shown.walk(steps);
        int black = walk.get("black").number("COMPANY");
        int enough = Integer.parseInt(Shown.prediction(steps));

        assertThat(walk.get("black").caption()).contains("score of " + black);
        for (int answers : List.of(2, 37, enough - 1, enough)) {
            Shown shown = Shown.at(steps, "answers", answers);
            int score = shown.number("COMPANY");

            assertThat(Shown.integersIn(shown.caption())).containsExactly(answers - 1, score, black, score - black);
            assertThat(Arrays.equals(
                            shown.pixels("A copy: " + (answers - 1) + " of 100 exact"),
                            shown.pixels("Its 100 secret weights")))
                    .isEqualTo(answers == enough);
        }
    }

    @Test
    void eachShiftStealsItsWeightFromTheUncheckedServerAndIsCaughtByTheCheckedOne() throws IOException {
        List<Step> steps = Topic.CHEAT.steps(Shown.MATERIALS);
        Map<String, Shown> walk = Shown.walk(steps);
        int honest = walk.get("honest").number("score");
        int[] hidden = {7, 9, 12, 12};

        assertThat(honest)
                .isEqualTo(IntStream.range(0, 4)
                        .map(i -> hidden[i] * walk.get("honest").number("w" + (i + 1)))
                        .sum());
        assertThat(walk.get("passed").number("score")).isEqualTo(honest);
        for (int share = 0; share < hidden.length; share++) {
            Shown stolen = Shown.at(steps, "steal", share);
            Shown caught = Shown.at(steps, "caught", share);
            int weight = stolen.number("w" + (share + 1));

            assertThat(List.of(stolen.number("score") - honest, stolen.number("stolen")))
                    .containsOnly(weight);
            assertThat(Shown.integersIn(stolen.caption())).containsExactly(honest + weight, honest, share + 1, weight);
            assertThat(caught.names()).contains("refused").doesNotContain("score", "stolen");
            assertThat(caught.caption()).contains("With h" + (share + 1) + " shifted");
        }
    }
}
