package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import leafveil.common.evaluation.Tally;
import leafveil.common.wording.Formats;

/** A model's figures for each crop, best first, and in words where it is weak. */
final class CropTable extends VBox {
    private static final double WEAK_BELOW = 0.75;

    CropTable(Map<String, Tally> byCrop) {
        setId("by-crop");
        getStyleClass().add("column");
        var grid = styled(new GridPane(), "crops");
        grid.addRow(
                0,
                Stream.of(
                                "crop",
                                "accuracy.crop.photos",
                                "accuracy.crop.right",
                                "",
                                "accuracy.crop.interval",
                                "accuracy.crop.diagnosed",
                                "accuracy.crop.wrong")
                        .map(key -> section(key.isEmpty() ? "" : text(key)))
                        .toArray(Node[]::new));
        List<String> weak = new ArrayList<>();
        byCrop.entrySet().stream()
                .sorted(Comparator.comparingDouble(crop -> -accuracyOf(crop.getValue())))
                .forEach(crop -> {
                    Tally tally = crop.getValue();
                    grid.addRow(
                            grid.getRowCount(),
                            new Label(Formats.title(crop.getKey())),
                            new Label(Formats.count(tally.photos())),
                            styled(new ProgressBar(accuracyOf(tally)), Styles.MEDIUM),
                            new Label(Formats.percent(accuracyOf(tally))),
                            new Label(tally.interval()),
                            new Label(Formats.percent((double) tally.diagnosed() / tally.photos())),
                            new Label(Formats.percent((double) tally.diagnosedWrongly() / tally.photos())));
                    if (accuracyOf(tally) < WEAK_BELOW) {
                        weak.add(crop.getKey());
                    }
                });
        getChildren().add(grid);
        if (!weak.isEmpty()) {
            getChildren().add(label(text("accuracy.weak", String.join(", ", weak)), Styles.WARNING));
        }
    }

    private static double accuracyOf(Tally tally) {
        return (double) tally.right() / tally.photos();
    }
}
