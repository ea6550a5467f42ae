package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.text.Text;
import leafveil.classroom.lessons.Materials;
import leafveil.classroom.lessons.Topic;
import leafveil.images.drawn.DrawnLeaf;
import org.junit.jupiter.api.Test;

/** The page, with a clicker's keys. What each lesson shows is tested in {@code app/classroom}. */
class ClassroomTest extends WindowFixture {
    @Test
    void aClassVotesTurnsADialAndAsksForTheHex() {
        open(Topic.TRANSFER);
        press(KeyCode.PAGE_DOWN, 2);
        awaitText("#step", "What comes out?");
        press(KeyCode.A, 1);
        awaitCaption("Not quite. The key fits only");
        press(KeyCode.PAGE_UP, 1);
        clickOn("#choice-1");
        awaitCaption("Right. The key fits only");
        assertThat(lookup(".term").queryAs(Text.class).getAccessibleHelp()).contains("128-bit name");

        press(KeyCode.PAGE_DOWN, 1);
        awaitCaption("the label for 0");
        press(KeyCode.UP, 1);
        awaitCaption("the label for 1");
        assertThat(drawn("#board")).doesNotContainPattern("\\p{XDigit}{16}\n");
        press(KeyCode.H, 1);
        assertThat(drawn("#board")).containsPattern("\\p{XDigit}{16}\n");
    }

    @Test
    void pressingOnThroughASlowLessonSkipsNoStepAndLeavesNothingBlank() {
        open(Topic.COST);
        press(KeyCode.PAGE_DOWN, Topic.COST.steps(Materials.drawn()).size() + 1);

        awaitCaption("into 1 convolution");
        assertThat(textOf("#place")).isEqualTo("2 of 5");
        assertThat(drawn("#board")).contains("Fused");
    }

    @Test
    void theShortPathPlaysByItselfOnTheChosenLeaf() {
        diagnose(DrawnLeaf.HEALTHY);
        open(Topic.PROBLEM);
        await("the chosen leaf", () -> drawn("#board").contains("Your photo"));

        clickOn("#plan-0");
        clickOn("#class-play");

        awaitText("#step", "Can the farmer get the diagnosis");
    }

    @Test
    void itShowsTheGlossaryAndSavesTheHandoutOrSaysWhyNot() {
        open(Topic.SHARING);
        press(KeyCode.G, 1);
        awaitText("#glossary", "Oblivious transfer");
        press(KeyCode.G, 1);
        await("the glossary to close", () -> lookup("#glossary").tryQuery().isEmpty());

        choose("#class-handout", folder.resolve("class.pdf"));
        awaitText("#class-notice", "Saved class.pdf");
        assertThat(folder.resolve("class.pdf")).isNotEmptyFile();

        choose("#class-handout", folder.resolve("class.pdf/inside.pdf"));
        awaitText("#class-notice", "class.pdf/");
    }

    private void open(Topic topic) {
        clickOn("#page-CLASSROOM");
        interact(() -> lookup("#topics").<Topic>queryComboBox().setValue(topic));
    }

    /** All at once, before any slide can load. */
    private void press(KeyCode key, int times) {
        interact(() -> {
            for (int click = 0; click < times; click++) {
                lookup(".classroom")
                        .query()
                        .fireEvent(new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false));
            }
        });
    }

    private void awaitCaption(String part) {
        await(
                "the caption to hold '" + part + "'",
                () -> drawn("#class-caption").contains(part));
    }

    private String drawn(String query) {
        return from(lookup(query)).lookup(Text.class::isInstance).queryAllAs(Text.class).stream()
                .map(Text::getText)
                .collect(Collectors.joining());
    }
}
