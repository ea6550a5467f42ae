package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.datePicker;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;
import static leafveil.desktop.kit.Widgets.suggesting;

import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.GridPane;
import leafveil.desktop.kit.BatchLoader;
import leafveil.desktop.kit.FormDialog;
import leafveil.desktop.kit.FxImages;
import leafveil.desktop.work.AppContext;
import leafveil.desktop.work.ModelBox;
import leafveil.records.history.Intake;
import leafveil.records.photos.Capture;

/** The step between dropping photos and diagnosing them: each group's field and date, to confirm or change. */
final class IntakeDialog extends FormDialog {
    private static final int ROW_HEIGHT = 72;
    private static final int THUMBNAIL = 56;
    private static final int ROWS_IN_VIEW = 5;

    /** A batch, with the field and date that the user has given it so far. */
    private record Entry(Intake.Batch batch, StringProperty field, ObjectProperty<LocalDate> date) {
        Entry(Intake.Batch batch) {
            this(batch, new SimpleStringProperty(batch.field()), new SimpleObjectProperty<>(batch.date()));
        }
    }

    private final List<Entry> entries;
    private final CheckBox knownToo = named("intake-known", new CheckBox());

    IntakeDialog(
            AppContext context,
            List<Intake.Batch> batches,
            List<String> fieldNames,
            Consumer<List<Capture>> confirmed) {
        int all = batches.stream().mapToInt(batch -> batch.photos().size()).sum();
        super(text("intake.title", all), "");
        entries = batches.stream().map(Entry::new).toList();
        int known = batches.stream().mapToInt(Intake.Batch::known).sum();
        knownToo.setText(text("intake.known", known));
        knownToo.setWrapText(true);
        knownToo.selectedProperty().subscribe(selected -> {
            int count = selected ? all : all - known;
            submitButton().setText(text("intake.start", count));
            submitButton().setDisable(count == 0);
        });
        ButtonBar.setButtonUniformSize(submitButton(), false);
        var list = named("batches", new ListView<>(FXCollections.observableArrayList(entries)));
        list.setFixedCellSize(ROW_HEIGHT);
        list.setPrefHeight(ROW_HEIGHT * Math.min(entries.size(), ROWS_IN_VIEW - 0.5) + 4);
        list.setFocusTraversable(false);
        var thumbnails = new BatchLoader<Capture, Image>(
                "intake",
                1,
                photos -> Map.of(
                        photos.getFirst(),
                        FxImages.of(photos.getFirst().source().read().within(2 * THUMBNAIL))));
        list.setCellFactory(_ -> new EntryCell(fieldNames, thumbnails));
        var crops = ModelBox.byCrop(context);
        setUp(
                submitButton(),
                () -> confirm(confirmed),
                muted(text("intake.intro")),
                list,
                shownWhen(new SimpleBooleanProperty(known > 0), knownToo),
                row(caption("intake.crop", crops), crops, muted(text("intake.crop.why"))));
    }

    private void confirm(Consumer<List<Capture>> confirmed) {
        try {
            confirmed.accept(entries.stream()
                    .map(entry -> entry.batch.with(entry.field.get(), entry.date.get()))
                    .flatMap(batch -> (knownToo.isSelected() ? batch.photos() : batch.fresh()).stream())
                    .toList());
            close();
        } catch (IllegalArgumentException e) {
            fail(e);
        }
    }

    private static final class EntryCell extends ListCell<Entry> {
        private final ComboBox<String> field;
        private final DatePicker date = datePicker();
        private final Label count = styled(new Label(), Styles.TEXT_BOLD);
        private final Label located = hint();
        private final Label fieldSource = hint();
        private final Label dateSource = hint();
        private final GridPane content = styled(new GridPane(), "batch");

        EntryCell(List<String> fieldNames, BatchLoader<Capture, Image> thumbnails) {
            ImageView thumbnail = FxImages.view(THUMBNAIL);
            thumbnail
                    .imageProperty()
                    .bind(thumbnails.follow(
                            itemProperty().map(entry -> entry.batch.photos().getFirst())));
            content.add(FxImages.frame(THUMBNAIL, thumbnail), 0, 0, 1, 2);
            field = styled(suggesting(fieldNames, ""), "batch-field");
            field.setPromptText(text("intake.field.prompt"));
            field.setAccessibleText(text("details.field"));
            date.setAccessibleText(text("details.date"));
            located.getStyleClass().add("located");
            content.addRow(0, count, field, date);
            content.addRow(1, located, fieldSource, dateSource);
            itemProperty().subscribe((before, now) -> {
                if (before != null) {
                    field.getEditor().textProperty().unbindBidirectional(before.field);
                    date.valueProperty().unbindBidirectional(before.date);
                }
                setGraphic(now == null ? null : content);
                if (now != null) {
                    show(now);
                }
            });
        }

        private void show(Entry entry) {
            Intake.Batch batch = entry.batch;
            field.setValue(entry.field.get());
            field.getEditor().textProperty().bindBidirectional(entry.field);
            date.valueProperty().bindBidirectional(entry.date);
            count.setText(text("queue.count", batch.photos().size()));
            located.setText(
                    batch.known() == batch.photos().size()
                            ? text("intake.saved")
                            : text("intake.located", batch.located()));
            fieldSource.setText(text("intake.field." + batch.fieldSource().name()));
            dateSource.setText(text("intake.date." + batch.dateSource().name()));
            fieldSource.pseudoClassStateChanged(Styles.STATE_WARNING, batch.fieldSource() == Intake.FieldSource.NONE);
            dateSource.pseudoClassStateChanged(Styles.STATE_WARNING, batch.dateSource() == Intake.DateSource.TODAY);
        }

        private static Label hint() {
            return styled(new Label(), "hint");
        }
    }
}
