package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.iconButton;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.GridSelection;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.desktop.leaf.LargeView;
import leafveil.desktop.leaf.Layers;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.Records;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;

/** The current record's photo in place of the grid, to step through the list one by one. */
final class RecordViewer extends VBox {
    private final LargeView large = grown(new LargeView());
    private final SerialExecutor reader = new SerialExecutor("viewer");
    private final GridSelection<Long> selection;
    private final Records records;
    private @Nullable Long shownId;

    RecordViewer(
            Records records,
            GridSelection<Long> selection,
            ObservableValue<@Nullable LeafRecord> record,
            Runnable back) {
        this.records = records;
        this.selection = selection;
        Label place = named("viewer-place", styled(new Label(), Styles.TEXT_MUTED));
        Button previous = iconButton("viewer.previous", MaterialDesignC.CHEVRON_LEFT, () -> step(-1));
        Button next = iconButton("viewer.next", MaterialDesignC.CHEVRON_RIGHT, () -> step(1));
        selection.revision.subscribe(_ -> place.setText(
                text("job.count", selection.cursor() + 1, selection.items().size())));
        getStyleClass().addAll("column", "viewer");
        setFocusTraversable(true);
        getChildren()
                .addAll(
                        row(
                                styled(button("viewer.back", MaterialDesignA.ARROW_LEFT, back), Styles.FLAT),
                                spacer(),
                                place,
                                previous,
                                next),
                        large);
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (large.zoom.press(key) || press(key.getCode(), back)) {
                key.consume();
            }
        });
        record.subscribe((_, now) -> load(now));
        sceneProperty().subscribe((_, _) -> load(record.getValue()));
    }

    private boolean press(KeyCode key, Runnable back) {
        switch (key) {
            case LEFT -> step(-1);
            case RIGHT -> step(1);
            case ESCAPE -> back.run();
            default -> {
                return false;
            }
        }
        return true;
    }

    private void step(int by) {
        selection.select(selection.cursor() + by);
    }

    private void load(@Nullable LeafRecord record) {
        if (record == null || getScene() == null) {
            return;
        }
        if (!Objects.equals(shownId, record.id())) {
            shownId = record.id();
            large.layers.subject.set(null);
            large.zoom.fit();
        }
        reader.runLatest(
                () -> records.shot(record.id())
                        .map(shot -> new Layers.Subject(shot::photo, shot.map(), record.severity() != null)),
                subject -> large.layers.subject.set(subject.orElse(null)),
                _ -> large.layers.subject.set(null));
    }
}
