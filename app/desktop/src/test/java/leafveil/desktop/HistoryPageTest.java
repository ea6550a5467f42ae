package leafveil.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import leafveil.images.drawn.DrawnLeaf;
import org.junit.jupiter.api.Test;

class HistoryPageTest extends WindowFixture {
    @Test
    void severalLeavesAreSavedAsOnePlantFoundExportedAndDeleted() throws IOException {
        diagnose(DrawnLeaf.BACTERIAL_SPOT);
        diagnose(DrawnLeaf.HEALTHY);
        diagnose(DrawnLeaf.EARLY_BLIGHT);
        interact(() -> lookup("#queue").queryListView().getSelectionModel().selectRange(0, 2));
        awaitText("#plant-verdict", "As one plant: Early blight");
        clickOn("#plant-save");
        await("the dialog", () -> lookup("#details-field").tryQuery().isPresent());
        fill("#details-field", "x".repeat(201));
        awaitText("#details-failure", "up to 200 characters");
        fill("#details-field", "=North");
        await("it to close", () -> lookup("#details-field").tryQuery().isEmpty());

        restart();
        clickOn("#page-HISTORY");
        awaitRows(2);
        clickOn("#history-search").write("north");
        awaitRows(1);
        choose("#history-csv", folder.resolve("out.csv"));
        awaitText(".job-status", "out.csv");
        choose("#history-pdf", folder.resolve("missing", "out.pdf"));
        awaitText(".job-status", "annot write to");
        choose("#history-pdf", folder.resolve("out.pdf"));
        awaitText(".job-status", "Saved as " + folder.resolve("out.pdf"));
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .hasSize(3)
                .last()
                .asString()
                .contains("'=North", "early-blight");
        assertThat(Files.readAllBytes(folder.resolve("out.pdf"))).startsWith("%PDF".getBytes(UTF_8));

        clickOn("=North");
        await(
                "photos and maps",
                () -> lookup(".plant-pane .image-view").queryAll().size() == 4);
        clickOn("#history-delete");
        interact(() -> lookup("#confirm-delete").queryButton().fire());
        awaitText(".empty-state", "Nothing matches");
        assertThat(context.history.plants())
                .singleElement()
                .matches(plant -> plant.verdict().label().equals("bacterial-spot"));
    }

    @Test
    void aDamagedHistoryIsSaidAndDiagnosisGoesOn() throws IOException {
        diagnose(DrawnLeaf.HEALTHY);
        Files.writeString(home().history(), "damaged".repeat(1000));
        restart();

        awaitText("#notice", "is damaged");
        clickOn("#early-blight");
        awaitText("#headline", "Early blight");
        assertThat(lookup("#saved").query().isVisible()).isFalse();
        assertThat(home().history()).content().startsWith("damaged");
    }

    private void fill(String field, String text) {
        interact(() -> {
            lookup(field).queryTextInputControl().setText(text);
            lookup("#details-save").queryButton().fire();
        });
    }

    private void awaitRows(int count) {
        await(
                count + " plants",
                () -> lookup("#plants").queryTableView().getItems().size() == count);
    }
}
