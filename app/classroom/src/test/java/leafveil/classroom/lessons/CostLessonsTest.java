package leafveil.classroom.lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import leafveil.classroom.course.Step;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class CostLessonsTest {
    @Test
    void theCostsCaptionsGiveTheShareOfItsBars() throws IOException {
        Map<String, Shown> walk = Shown.walk(new CostLesson(List.of("tomato-small", "tomato-resnet")).steps());

        for (String step : List.of("predicted", "garbled", "shared")) {
            Shown shown = walk.get(step);
            DoubleSummaryStatistics shares = shown.names().stream()
                    .map(name -> shown.elements(name, Element.Box.class))
                    .mapToDouble(parts -> 100
                            * parts.getLast().bounds().width()
                            / (parts.getFirst().bounds().width()
                                    + parts.getLast().bounds().width()))
                    .summaryStatistics();

            assertThat(Shown.numbersIn(shown.caption()).getFirst()).isCloseTo(shares.getMin(), within(0.51));
            assertThat(Shown.numbersIn(shown.caption()).getLast()).isCloseTo(shares.getMax(), within(0.51));
        }
        assertThat(Shown.numbersIn(walk.get("predicted").caption()).getFirst())
                .as("ReLUs take most")
                .isGreaterThan(50);
    }

    @Test
    void fusionCountsTheBoxesThatItDraws() throws IOException {
        List<Step> steps = Topic.FUSION.steps(Shown.MATERIALS);
        int relus = 0;

        for (int nth = Shown.walk(steps).get("stage").slide().dial().most(); nth >= 1; nth--) {
            Shown shown = Shown.at(steps, "stage", nth);
            BiFunction<String, String, List<String>> boxes = (side, pattern) -> shown.words(side).stream()
                    .filter(word -> word.matches("(?s)" + pattern))
                    .toList();

            assertThat(Shown.integersIn(shown.caption()))
                    .startsWith(
                            boxes.apply("before", "(conv|mean).*").size(),
                            boxes.apply("after", "conv.*").size());
            assertThat(boxes.apply("after", "input|stage.*")).hasSameElementsAs(boxes.apply("before", "input|stage.*"));
            relus += Shown.integersIn(shown.caption()).getLast();
        }
        assertThat(relus).isEqualTo(30_720 + 32_768);
    }

    @Test
    void eachActivationsCaptionGivesItsBarAndTheReluIsCheapest() throws IOException {
        List<Step> steps = Topic.ACTIVATIONS.steps(Shown.MATERIALS);
        List<String> names = Shown.walk(steps).get("curve").slide().dial().options();

        for (String name : names) {
            Shown shown = Shown.at(steps, "curve", names.indexOf(name));

            assertThat(shown.caption()).startsWith(name + ": " + shown.word(name) + " bytes garbled");
            assertThat(shown.elements(name, Element.Box.class).getFirst().fill())
                    .isEqualTo(Ink.CIRCUITS);
            assertThat(shown.number(name) > shown.number("ReLU")).isEqualTo(!name.equals("ReLU"));
        }
    }

    @Test
    void theProtocolsCaptionRepeatsItsTable() throws IOException {
        Shown shown = Shown.walk(Topic.PROTOCOLS.steps(Shown.MATERIALS)).get("predicted");
        List<String> encrypted = shown.words("CKKS");

        assertThat(shown.caption())
                .contains(
                        encrypted.get(2) + " round trips and " + encrypted.getFirst(),
                        "against " + shown.words("GC").getFirst());
        assertThat(Shown.integersIn(encrypted.get(2)).getFirst()).isGreaterThan(1);
        assertThat(shown.words("OT").getLast())
                .as("both back ends' answer")
                .isEqualTo(shown.words("GC").getLast());
    }
}
