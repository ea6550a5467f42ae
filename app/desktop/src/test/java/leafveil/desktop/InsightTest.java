package leafveil.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.chart.ScatterChart;
import javafx.scene.chart.StackedBarChart;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.image.ImageView;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.cost.LayerCost;
import org.junit.jupiter.api.Test;

/** The pages that say why, how fast and how often right. */
class InsightTest extends WindowFixture {
    @Test
    void heatMapsOfSeveralModelsStandSideBySide() {
        clickOn("#page-HEAT_MAP");
        assertThat(textOf(".page")).contains("Diagnose a leaf");
        diagnose(DrawnLeaf.EARLY_BLIGHT);
        clickOn("#result-why");
        awaitMaps(1);

        clickOn("#map-compare");
        awaitMaps(4);
        assertThat(textOf("#maps"))
                .contains(
                        "tomato-sphynx",
                        "tomato-seesaw",
                        "tomato-vgg-large",
                        "tomato-resnet-large",
                        "Shows a closer area");
        interact(() -> lookup("#map-opacity").<Slider>query().setValue(0.25));
        assertThat(lookup(".heat").<ImageView>queryAll()).map(Node::getOpacity).containsOnly(0.25);
    }

    @Test
    void underTheLabelPolicyThereAreNoScoresAndNoMap() {
        clickOn("#page-SERVER").clickOn("#release-LABEL");
        awaitText("#you-learn", "The best match");

        diagnose(DrawnLeaf.EARLY_BLIGHT);

        assertThat(textOf("#detail")).contains("does not share the scores");
        assertThat(lookup(".scores .progress-bar").queryAll()).isEmpty();
        clickOn("#page-HEAT_MAP");
        awaitText("#maps", "gives no heat map");
    }

    @Test
    void timingFillsInLiveAndExportsWhatItShows() throws IOException {
        diagnose(DrawnLeaf.EARLY_BLIGHT);
        clickOn("#page-TIMING");
        awaitText("#clear-time", "ms");
        TableView<LayerCost> table = lookup("#layers").queryTableView();
        long whole = bytesOf(table.getItems().getLast());
        Set<Long> seen = ConcurrentHashMap.newKeySet();
        interact(() -> table.getItems()
                .subscribe(() -> seen.add(bytesOf(table.getItems().getLast()))));

        clickOn("#timing-again");
        await(
                "the run",
                () -> seen.size() > 10 && !lookup("#timing-export").query().isDisabled());
        choose("#timing-export", folder.resolve("timing.csv"));
        awaitText(".job-status", "Saved as");

        assertThat(table.getItems()).map(LayerCost::name).startsWith("stage 1").endsWith("scores", "heat map", "all");
        assertThat(Collections.min(seen)).isLessThan(whole / 10);
        assertThat(lookup("#time-chart")
                        .<StackedBarChart<String, Number>>query()
                        .getData())
                .filteredOn(part -> part.getData().getFirst().getYValue().doubleValue() > 0)
                .hasSize(5);
        long exported = Files.readAllLines(folder.resolve("timing.csv")).stream()
                .filter(connection -> connection.contains("line\""))
                .map(connection -> connection.split("\"[,;]\"", -1))
                .mapToLong(cells -> Long.parseLong(cells[6]) + Long.parseLong(cells[7]))
                .sum();
        assertThat(exported).isEqualTo(bytesOf(table.getItems().getLast()));
    }

    @Test
    void timingShowsTheBackEndThatWasChosen() {
        clickOn("#page-SERVER").clickOn("#backend-OT");
        diagnose(DrawnLeaf.EARLY_BLIGHT);
        clickOn("#page-TIMING");

        awaitText("#backend-ran", "Save data");
        assertThat(textOf(".legend")).contains("GMW").doesNotContain("Garbling");
    }

    @Test
    void theCardsShowTheMeasuredModels() {
        clickOn("#page-ACCURACY");
        awaitText(".scorecard", "750");
        assertThat(lookup("#by-crop .progress-bar").queryAll()).hasSize(9);
        assertThat(textOf("#by-crop")).contains("95% interval", "It is weak on");

        interact(() ->
                lookup("#accuracy-model").queryComboBox().getSelectionModel().select(1));
        awaitText(".scorecard", "1,435");
        assertThat(lookup("#confusion .progress-bar").queryAll()).hasSize(10);
        assertThat(lookup("#confusion .tally").<Label>queryAll().stream()
                        .mapToInt(cell -> Integer.parseInt("0" + cell.getText()))
                        .sum())
                .isEqualTo(1435);

        clickOn("#accuracy-ZOO");
        for (String chart : List.of("#relus-chart", "#latency-chart")) {
            assertThat(lookup(chart)
                            .<ScatterChart<Number, Number>>query()
                            .getData()
                            .getFirst()
                            .getData())
                    .hasSize(9);
            List<Bounds> names = lookup(chart + " .point-name").queryAll().stream()
                    .map(Node::getBoundsInParent)
                    .toList();
            assertThat(names)
                    .hasSize(9)
                    .allSatisfy(name ->
                            assertThat(names).filteredOn(name::intersects).hasSize(1));
        }
    }

    @Test
    void aLabelledFolderIsMeasuredAndAWrongOneIsExplained() throws IOException {
        save(DrawnLeaf.EARLY_BLIGHT.draw(256), "mine/Early blight/a.png");
        save(DrawnLeaf.BACTERIAL_SPOT.draw(256), "mine/Early blight/mislabelled.png");
        save(DrawnLeaf.HEALTHY.draw(256), "wrong/rust/a.png");
        chooseModel(Zoo.FOR_DRAWINGS);
        clickOn("#page-ACCURACY").clickOn("#accuracy-TRIAL");

        choose("#trial-choose", folder.resolve("wrong"));
        awaitText(".job-status", "no class 'rust'");
        choose("#trial-choose", folder.resolve("mine"));
        awaitText(".job-status", "Measured on 2 photos");

        assertThat(textOf(".scorecard")).contains("50.0%").doesNotContain("750");
        assertThat(records()).isEmpty();
    }

    private void awaitMaps(int count) {
        await(
                count + " maps",
                () -> lookup(".heat").<ImageView>queryAll().stream()
                                .filter(view -> view.getImage() != null)
                                .count()
                        == count);
    }

    private static long bytesOf(LayerCost layer) {
        return layer.phase(true).bytes() + layer.phase(false).bytes();
    }
}
