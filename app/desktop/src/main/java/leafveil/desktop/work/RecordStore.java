package leafveil.desktop.work;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.animation.PauseTransition;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.util.Duration;
import leafveil.common.wording.Language;
import leafveil.desktop.kit.BatchLoader;
import leafveil.desktop.kit.SerialExecutor;
import leafveil.models.zoo.Zoo;
import leafveil.records.export.Exports;
import leafveil.records.history.Edits;
import leafveil.records.history.Fields;
import leafveil.records.history.HistoryDatabase;
import leafveil.records.history.Intake;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.Records;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The records as the pages see them: read off the UI thread, edited in order, and announced when they change. */
public final class RecordStore {
    private static final int BATCH = 60;
    private static final int THUMBNAIL_BATCH = 6;

    public final Records records;
    public final Fields fields;
    public final Intake intake;

    /** Goes up whenever the records change. */
    public final IntegerProperty revision = new SimpleIntegerProperty();

    /** The edit that {@link #undo} takes back. */
    public final ObjectProperty<Edits.@Nullable Change> undoable = new SimpleObjectProperty<>();

    private final HistoryDatabase database;
    private final Edits edits;
    private final SerialExecutor disk;
    private final Consumer<Throwable> notSaved;
    private final BatchLoader<Long, LeafRecord> rows;
    private final BatchLoader<Long, Image> thumbnails;
    private final PauseTransition soon = new PauseTransition(Duration.seconds(1));

    RecordStore(HistoryDatabase database, SerialExecutor disk, Consumer<Throwable> notSaved) {
        this.database = database;
        this.disk = disk;
        this.notSaved = notSaved;
        records = new Records(database);
        fields = new Fields(database);
        intake = new Intake(database);
        edits = new Edits(database);
        rows = new BatchLoader<>(
                "records",
                BATCH,
                ids -> records.get(ids).stream().collect(Collectors.toMap(LeafRecord::id, row -> row)));
        thumbnails = new BatchLoader<>("saved-thumbnails", THUMBNAIL_BATCH, this::readThumbnails);
        soon.setOnFinished(_ -> {
            thumbnails.refresh();
            changed();
        });
    }

    void fillInUrgencies() {
        disk.run(
                () -> records.fillInUrgencies(Zoo::metadataOf),
                filled -> {
                    if (filled) {
                        changed();
                    }
                },
                notSaved);
    }

    /** The record with this id, as it is now. Null while it loads, and once it is deleted. */
    public ObservableValue<@Nullable LeafRecord> follow(ObservableValue<@Nullable Long> id) {
        return rows.follow(id);
    }

    public ObservableValue<@Nullable Image> thumbnail(ObservableValue<@Nullable Long> id) {
        return thumbnails.follow(id);
    }

    /** Runs {@code reload} whenever the page comes into view, and when the records change while it is. */
    public void keepCurrent(Node page, Runnable reload) {
        Runnable ifShown = () -> {
            if (page.getScene() != null) {
                reload.run();
            }
        };
        page.sceneProperty().subscribe((_, _) -> ifShown.run());
        revision.subscribe((_, _) -> ifShown.run());
    }

    public Exports exports(boolean withPlaces) {
        return new Exports(
                database, new Exports.Options(Language.system(), withPlaces, LocalDate.now(ZoneId.systemDefault())));
    }

    public void edit(IOConsumer<Edits> edit) {
        edit(edit, () -> {}, notSaved);
    }

    public void edit(IOConsumer<Edits> edit, Runnable done, Consumer<Throwable> failed) {
        disk.run(
                () -> {
                    edit.accept(edits);
                    return edits.latest();
                },
                latest -> {
                    undoable.set(latest.orElse(null));
                    thumbnails.refresh();
                    changed();
                    done.run();
                },
                failed);
    }

    public void undo() {
        if (undoable.get() != null) {
            edit(Edits::undo);
        }
    }

    /** Notes a new result. While a batch runs, the pages hear of those once a second. */
    void saved() {
        rows.refresh();
        soon.play();
    }

    void close() throws IOException {
        edits.close();
    }

    private void changed() {
        rows.refresh();
        revision.set(revision.get() + 1);
    }

    private Map<Long, Image> readThumbnails(List<Long> ids) throws IOException {
        Map<Long, Image> images = new HashMap<>();
        for (long id : ids) {
            records.thumbnail(id).ifPresent(jpeg -> images.put(id, new Image(new ByteArrayInputStream(jpeg))));
        }
        return images;
    }
}
