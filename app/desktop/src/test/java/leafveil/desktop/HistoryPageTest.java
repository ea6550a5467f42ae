package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import leafveil.common.Home;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.records.history.LeafRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HistoryPageTest extends WindowFixture {
    @Override
    void beforeLaunch(Home home) throws IOException {
        SavedVisits.saveIn(home);
    }

    @BeforeEach
    void openHistory() {
        clickOn("#page-HISTORY");
        awaitText("#history-count", "25 photos");
    }

    @Test
    void whatNeedsALookIsConfirmedCorrectedAndDeletedFromTheKeyboardAndUndone() throws IOException {
        List<LeafRecord> before = records();
        assertThat(textOf("#total-SICK")).contains("8");
        clickOn("#filter-look");
        awaitText("#history-count", "3 photos");

        push(KeyCode.RIGHT);
        awaitText("#record", "too dark");
        push(KeyCode.DELETE);
        awaitText("#record-headline", "Perhaps early blight");
        push(KeyCode.C);
        awaitText("#history-count", "1 photo");
        push(KeyCode.L);
        fill("#label-search", "Hail damage");
        submit();
        awaitText(".empty-state", "Nothing needs a look");

        assertThat(records())
                .filteredOn(LeafRecord::confirmed)
                .map(LeafRecord::label)
                .containsExactly("early-blight", "hail-damage");
        clickOn("#filter-clear").clickOn("#history-search").write("hail");
        awaitText("#history-count", "1 photo");
        clickOn("#select-all");
        awaitText("#review", "Corrected by you");
        assertThat(textOf("#record")).contains("Hail damage", "The model said: Perhaps early blight, 40%");

        for (String edit : List.of("Labelled 1 photo", "Confirmed 1 photo", "Deleted 1 photo")) {
            awaitText("#last-edit", edit);
            clickOn("#undo");
        }
        await("the records as they were", () -> records().equals(before));
    }

    @Test
    void anEditAndAnExportTakeTheWholeSelection() throws IOException {
        clickOn("#total-SICK");
        awaitText("#history-count", "8 photos");
        push(KeyCode.HOME).push(KeyCode.SHIFT, KeyCode.RIGHT).push(KeyCode.SHIFT, KeyCode.RIGHT);
        pick("#action-more", "action-field");
        fill("#details-field", "x".repeat(201));
        submit();
        awaitText("#form-failure", "up to 200 characters");
        fill("#details-field", "=East");
        submit();
        awaitText("#last-edit", "Moved 3 photos");

        assertThat(Files.readAllLines(export("CSV", false, "with.csv")))
                .hasSize(4)
                .last()
                .asString()
                .contains("'=East", "late-blight", "0.001");
        assertThat(export("CSV", true, "without.csv"))
                .content()
                .contains("late-blight")
                .doesNotContain("0.001");
        assertThat(Files.readAllBytes(export("PDF", true, "report.pdf")))
                .startsWith("%PDF".getBytes(StandardCharsets.UTF_8));
        assertThat(context.store.fields.farm().name()).isEqualTo("Hill farm");
        clickOn("#action-confirm");
        awaitText("#last-edit", "Confirmed 3 photos");
        try (Stream<Path> files = Files.walk(export("FOLDERS", true, "classes"))) {
            assertThat(files.filter(file -> file.getParent().endsWith("late-blight")))
                    .hasSize(3);
        }
    }

    @Test
    void aPhotoOpensLargeAndZooms() {
        clickOn("#select-all").clickOn("#action-enlarge");
        await("the photo", () -> lookup("#large-photo").<ImageView>query().getImage() != null);
        ImageView photo = lookup("#large-photo").query();
        await("its size", () -> photo.getFitWidth() > 100);
        double whole = photo.getFitWidth();

        clickOn("#zoom-in");
        await("it to grow", () -> photo.getFitWidth() > 1.4 * whole);
        push(KeyCode.RIGHT);
        awaitText("#viewer-place", "2 of 25");
        await("the next to show whole", () -> photo.getFitWidth() == whole);
        push(KeyCode.ESCAPE);
        assertThat(lookup("#grid").tryQuery()).isPresent();
    }

    @Test
    void aDamagedHistoryIsSaidAndDiagnosisGoesOn() throws IOException {
        Files.writeString(home().history(), "damaged".repeat(1000));
        restart();

        awaitText("#notice", "is damaged");

        diagnose(DrawnLeaf.EARLY_BLIGHT);
        assertThat(textOf("#headline")).isEqualTo("Early blight");
        assertThat(home().history()).content().startsWith("damaged");
    }

    private Path export(String form, boolean withoutPlaces, String name) {
        clickOn("#export-open");
        fill("#export-farm", "Hill farm");
        fire("#export-" + form);
        interact(() -> lookup("#export-private").<CheckBox>query().setSelected(withoutPlaces));
        answerDialogWith(folder.resolve(name));
        submit();
        awaitText(".job-status", name);
        return folder.resolve(name);
    }
}
