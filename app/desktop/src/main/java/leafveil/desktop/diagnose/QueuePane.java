package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SelectionMode;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.FxImages;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.Photo;
import leafveil.desktop.work.PhotoQueue;
import org.kordamp.ikonli.materialdesign2.MaterialDesignB;
import org.kordamp.ikonli.materialdesign2.MaterialDesignS;

/** The list of photos, with how far the work has got. */
final class QueuePane extends VBox {
    private static final int ROW_HEIGHT = 58;

    private final PhotoQueue queue;
    private final Thumbnails thumbnails;
    private final ListView<Photo> list;
    private boolean selecting;

    QueuePane(AppContext context) {
        queue = context.queue;
        thumbnails = new Thumbnails(context.pictures);
        list = named("queue", grown(new ListView<>(queue.photos)));
        list.setAccessibleText(text("queue.name"));
        list.setFixedCellSize(ROW_HEIGHT);
        list.setCellFactory(_ -> new PhotoCell());
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.DELETE) {
                queue.remove(context.selected.get());
            }
        });
        share(context.selected);

        Label summary = named("queue-summary", label("", Styles.TEXT_BOLD));
        var progress = styled(new ProgressBar(0), Styles.SMALL);
        progress.setMaxWidth(Double.MAX_VALUE);
        var working = new SimpleBooleanProperty();
        queue.revision.subscribe(_ -> {
            int all = queue.photos.size();
            long open = queue.photos.stream().filter(Photo::isOpen).count();
            working.set(open > 0);
            summary.setText(open > 0 ? text("queue.progress", all - open, all) : text("queue.count", all));
            progress.setProgress(1 - (double) open / Math.max(1, all));
        });
        Button stop =
                styled(button("queue.stop", MaterialDesignS.STOP, () -> queue.cancel(queue.photos)), Styles.SMALL);
        Button clear = styled(
                button("queue.clear", MaterialDesignB.BROOM, () -> queue.remove(List.copyOf(queue.photos))),
                Styles.SMALL,
                Styles.FLAT);
        getStyleClass().addAll("column", "panel", "queue-pane");
        getChildren()
                .addAll(
                        row(summary, spacer(), shownWhen(working, stop), shownWhen(working.not(), clear)),
                        shownWhen(working, progress),
                        list,
                        label(text("queue.hint"), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
    }

    /** Keeps the list's selection and the app's the same. */
    private void share(ObjectProperty<List<Photo>> selected) {
        var selection = list.getSelectionModel();
        selection.getSelectedIndices().addListener((InvalidationListener) _ -> Platform.runLater(() -> {
            selecting = true;
            selected.set(selection.getSelectedIndices().stream()
                    .filter(index -> index >= 0 && index < queue.photos.size())
                    .map(queue.photos::get)
                    .toList());
            selecting = false;
        }));
        selected.subscribe((_, photos) -> {
            if (!selecting) {
                selection.clearSelection();
                photos.forEach(selection::select);
                photos.stream().findFirst().ifPresent(list::scrollTo);
            }
        });
    }

    private final class PhotoCell extends ListCell<Photo> {
        PhotoCell() {
            ImageView thumbnail = FxImages.view(Thumbnails.SIDE);
            var name = styled(new Label(), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
            name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            var finding = new Label();
            Node content = row(FxImages.frame(Thumbnails.SIDE, thumbnail), styled(new VBox(finding, name), "lines"));
            // The row then takes the list's width, and long names are cut rather than scrolled.
            setPrefWidth(0);
            itemProperty().subscribe(photo -> {
                setGraphic(photo == null ? null : content);
                name.setText(photo == null ? "" : photo.name());
                thumbnails.show(photo, thumbnail);
            });
            itemProperty().flatMap(photo -> photo.state).subscribe(state -> {
                if (state != null) {
                    finding.setText(PhotoStateText.brief(state));
                    finding.setGraphic(PhotoStateText.iconOf(state));
                    setAccessibleText(name.getText() + ", " + finding.getText());
                }
            });
        }
    }
}
