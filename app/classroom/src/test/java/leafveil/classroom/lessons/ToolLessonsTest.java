package leafveil.classroom.lessons;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import leafveil.classroom.course.Step;
import leafveil.classroom.drawing.Colour;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Element;
import leafveil.classroom.primitives.ObliviousTransfer;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each test reads a lesson's drawings, does their arithmetic again, and holds the captions to the outcome. */
@Timeout(120)
class ToolLessonsTest {
    @Test
    void sharingSaysThatAPixelWrapsOnlyWhenItDoes() throws IOException {
        List<Step> steps = Topic.SHARING.steps(Shown.MATERIALS);
        for (int pixel = 0; pixel < 256; pixel += 15) {
            Shown shown = Shown.at(steps, "pixel", pixel);
            int mask = shown.number("mask r");
            int masked = Math.floorMod(pixel - mask, 256);

            assertThat(List.of(shown.number("pixel x"), shown.number("x − r"))).containsExactly(pixel, masked);
            assertThat(shown.caption())
                    .contains(
                            pixel + " − " + mask,
                            mask > pixel ? "wraps around like a clock, and the company gets " + masked : "= " + masked);
            assertThat(shown.caption().contains("is below 0")).isEqualTo(mask > pixel);
        }

        Map<String, Shown> walk = Shown.walk(steps);
        IntSummaryStatistics bars = walk.get("predicted").names().stream()
                .filter(name -> name.matches("\\d+"))
                .mapToInt(Integer::parseInt)
                .summaryStatistics();
        assertThat(Shown.integersIn(walk.get("predicted").caption()))
                .containsExactly(16_000, bars.getMin(), bars.getMax());
        assertThat(List.of(bars.getMin(), bars.getMax())).allMatch(count -> Math.abs(count - 1000) < 220);
        assertThat(walk.get("mask").elements("", Element.Box.class))
                .filteredOn(box -> box.fill() instanceof Colour.Fixed)
                .as("a pixel has an outline, so that a white one shows")
                .hasSize(3)
                .noneMatch(box -> box.outline() == Ink.NONE);
    }

    @Test
    void encryptionMarksTheFirstWrongDecryptionAndNoOther() throws IOException {
        List<Step> steps = Topic.ENCRYPTION.steps(Shown.MATERIALS);
        Map<String, Shown> walk = Shown.walk(steps);
        assertThat(walk.get("compute").number("decrypted")).isEqualTo(42 * 1001);
        assertThat(walk.get("compute").caption()).contains("(12 + 30) × 1,001 = 42,042");

        Shown noise = walk.get("predicted");
        int column = 1;
        int expected = 42;
        List<Integer> budgetFactorExpectedDecrypted;
        do {
            expected = expected * 1001 % 65_536;
            budgetFactorExpectedDecrypted = Shown.integersIn(String.join(" ", noise.words("column " + ++column)));
            assertThat(budgetFactorExpectedDecrypted.get(2)).isEqualTo(expected);
        } while (budgetFactorExpectedDecrypted.getLast() == expected);
        assertThat(budgetFactorExpectedDecrypted.getFirst())
                .as("the budget at the failure")
                .isZero();
        assertThat(Shown.integersIn(noise.caption()))
                .containsExactly(column - 1, budgetFactorExpectedDecrypted.getLast(), expected);
        assertThat(noise.elements("failure", Element.Words.class)
                        .getFirst()
                        .at()
                        .x())
                .isEqualTo(noise.elements("column " + column, Element.Words.class)
                        .getFirst()
                        .at()
                        .x());
        assertThat(column - 2)
                .isCloseTo(Shown.integersIn(Shown.prediction(steps)).getFirst(), within(1));

        assertThat(noise.caption().contains("luck"))
                .isEqualTo(noise.words("column " + (column - 1)).getFirst().equals("0"));

        Shown small = walk.get("factor");
        assertThat(small.words("failure")).isEmpty();
        assertThat(small.caption())
                .contains("still decrypts rightly, with "
                        + small.words("column 8").getFirst() + " bits");
    }

    @RepeatedTest(4)
    void theWeightsSharesAddUpToTheProduct() throws IOException {
        Shown shown = Shown.walk(Topic.WEIGHTS.steps(Shown.MATERIALS)).get("predicted");
        int weight = shown.number("weight W");
        int farmer = Math.floorMod(weight * shown.number("mask r") - shown.number("random s"), 256);
        int company = Math.floorMod(weight * shown.number("x − r") + shown.number("random s"), 256);

        assertThat(List.of(shown.number("W·r − s"), shown.number("W·(x − r) + s"), shown.number("their sum")))
                .containsExactly(farmer, company, weight * shown.number("pixel x"));
        assertThat(shown.caption()).contains(farmer + " + " + company + " = " + (farmer + company));
        assertThat(shown.caption().contains("wraps")).isEqualTo(farmer + company >= 256);
    }

    @Test
    void theTransferOpensTheChosenLabelAlone() throws IOException {
        List<Step> steps = Topic.TRANSFER.steps(Shown.MATERIALS);
        Shown keys = Shown.walk(steps).get("keys");
        assertThat(keys.caption()).contains(keys.word("key") + ", is key " + keys.number("choice"));

        for (int bit = 0; bit < 2; bit++) {
            Shown shown = Shown.at(steps, "choice", bit);
            ObliviousTransfer transfer = ObliviousTransfer.of(bit);

            assertThat(shown.word("key")).isEqualTo(shown.word("key " + bit));
            assertThat(shown.word("opened " + bit)).isEqualTo(shown.word("label " + bit));
            assertThat(shown.caption())
                    .contains(
                            shown.word("label " + bit) + ", the label for " + bit,
                            "opens to " + shown.word("opened " + (1 - bit)));
            assertThat(transfer.opened(1 - bit)).isNotIn(transfer.labels());
        }
    }

    @Test
    void theGateGivesTheLabelOfItsTruthTablesRow() throws IOException {
        List<Step> steps = Topic.GATE.steps(Shown.MATERIALS);
        Shown labels = Shown.walk(steps).get("labels");
        assertThat(labels.caption())
                .contains(labels.word("cell 00") + " now means 0 and " + labels.word("cell 30") + " means 1");
        assertThat(labels.word("cell 02")).isEqualTo(labels.word("cell 12")).isEqualTo(labels.word("cell 22"));
        assertThat(Stream.of("00", "30", "01", "31", "02", "32")
                        .map(cell -> labels.elements("cell " + cell, Element.Box.class)
                                .getFirst()
                                .fill()))
                .doesNotHaveDuplicates();

        for (int row = 0; row < 4; row++) {
            Shown shown = Shown.at(steps, "row", row);
            int and = row == 3 ? 1 : 0;

            assertThat(List.of(
                            shown.number("bit " + row + 0),
                            shown.number("bit " + row + 1),
                            shown.number("bit " + row + 2)))
                    .containsExactly(row / 2, row % 2, and);
            assertThat(shown.word("held 2")).isEqualTo(labels.word("cell " + row + 2));
            assertThat(shown.caption())
                    .contains(
                            shown.word("held 0") + " and " + shown.word("held 1") + " give " + shown.word("held 2"),
                            "learns " + and);
        }
    }

    @Test
    void theReluIsOutOfRangeExactlyWhenItClamps() throws IOException {
        List<Step> steps = Topic.RELU.steps(Shown.MATERIALS);
        Map<String, Shown> walk = Shown.walk(steps);
        assertThat(walk.get("predicted").word("Output")).isEqualTo(Shown.prediction(steps));
        assertThat(walk.get("hidden").words("Sum bits")).hasSize(10).allMatch(tag -> tag.matches("\\p{XDigit}{4}"));

        for (int sum : List.of(-512, -100, -1, 0, 7, 8, 100, 247, 255, 256, 400, 511)) {
            Shown shown = Shown.at(steps, "sum", sum);
            int total = shown.number("Farmer’s share") + shown.number("Company’s");
            int output = Math.clamp(sum >> 3, 0, 31);
            boolean clamps = output != sum >> 3;

            assertThat(List.of(shown.number("Sum"), total % 1024, shown.number("Output")))
                    .containsExactly(sum, sum & 1023, output);
            assertThat(Integer.parseInt(String.join("", shown.words("Sum bits").reversed()), 2))
                    .isEqualTo(sum & 1023);
            assertThat(shown.word("adder").contains("wraps around")).isEqualTo(total >= 1024);
            assertThat(shown.word("Out of range?") + shown.word("Out of range? bits"))
                    .isEqualTo(clamps ? "yes1" : "no0");
            assertThat(shown.caption())
                    .contains(shown.word("Sum"), clamps ? "out of range" : "in range", "gives " + output + ".");
        }
    }
}
