package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import leafveil.images.drawn.DrawnLeaf;
import org.junit.jupiter.api.Test;

/** Walks each lesson with a clicker's keys. */
class ClassroomTest extends WindowFixture {
    @Test
    void aClickerWalksEveryLesson() {
        clickOn("#page-CLASSROOM");
        awaitText("#step", "Set-up");

        next(20, "#step", "Apply the weights: stage 1");
        assertThat(textOf("#company")).contains("x − r").doesNotContain("leaf");
        assertThat(textOf("#board")).doesNotContain("Together");
        type(KeyCode.T);
        assertThat(textOf("#board")).contains("Together");
        next(11, "#moral", "The best match is early-blight");
        type(KeyCode.PAGE_UP);
        awaitText("#step", "scores");

        next(2, "#sum", "= 200, modulo 256");
        next(2, "#sum", "= 255, modulo 256");
        next(1, "#decrypted", "12");
        next(2, "#decrypted", "42,042");
        next(6, "#moral", "The budget is gone");
        next(1, "#sum", "label for 0");
        next(1, "#sum", "label for 1");
        next(1, "#moral", "the farmer learns 0");
        next(3, "#moral", "the farmer learns 1");
        next(1, "#output", ":  12");
        next(2, "#output", ":  31");
        next(1, "#moral", "ReLUs take");
        next(3, "#moral", "fuse into 1 convolution, and only the 6,144 ReLUs");
        next(10, "#moral", "5 convolutions");
        next(1, "#moral", "B garbled");
        next(3, "#moral", "straight pieces: 16 here. Within ±6 it is off by at most 0.01");
        next(2, "#moral", "still has noise");
        next(1, "#moral", "both leaves show");
        next(1, "#farmer", "0 of 256 weights");
        next(3, "#farmer", "256 of 256 weights");
        next(1, "#moral", "times as long as garbling");
        assertThat(textOf("#board")).contains("Encryption alone", "bit for bit", "within 0.01");
    }

    @Test
    void itPlaysByItselfOnTheChosenLeaf() {
        diagnose(DrawnLeaf.HEALTHY);
        clickOn("#page-CLASSROOM");
        awaitText("#step", "Set-up");
        assertThat(textOf("#class-about")).contains("Healthy");

        clickOn("#moment-30");
        clickOn("#class-play");

        awaitText("#moral", "The best match is healthy");
    }

    private void next(int clicks, String query, String part) {
        interact(() -> {
            for (int click = 0; click < clicks; click++) {
                lookup(".classroom")
                        .query()
                        .fireEvent(new KeyEvent(
                                KeyEvent.KEY_PRESSED, "", "", KeyCode.PAGE_DOWN, false, false, false, false));
            }
        });
        awaitText(query, part);
    }
}
