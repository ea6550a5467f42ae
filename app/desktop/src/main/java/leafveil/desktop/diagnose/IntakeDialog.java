package leafveil.desktop.diagnose;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.datePicker;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;
import static leafveil.desktop.kit.Widgets.suggesting;

import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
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

    /** A batch, with the field, date and crop that the user has given it so far. */
    private record Entry(
            Intake.Batch batch, StringProperty field, ObjectProperty<LocalDate> date, StringProperty crop) {
        Entry(Intake.Batch batch, StringProperty crop) {
            this(batch, new SimpleStringProperty(batch.field()), new SimpleObjectProperty<>(batch.date()), crop);
        }
    }

    private final List<Entry> entries;
    private final CheckBox knownToo = named("intake-known", new CheckBox());

    /** {@code confirmed} gets the photos, by the model to ask. */
    IntakeDialog(
            AppContext context,
            List<Intake.Batch> batches,
            List<String> fieldNames,
            Consumer<Map<String, List<Capture>>> confirmed) {
        int all = batches.stream().mapToInt(batch -> batch.photos().size()).sum();
        super(text("intake.title", all), "");
        // A field's visits share their crop, so that it is named once.
        Map<Object, StringProperty> crops = new HashMap<>();
        entries = batches.stream()
                .map(batch -> new Entry(
                        batch,
                        crops.computeIfAbsent(
                                batch.field().isEmpty() ? batch : batch.field(),
                                _ -> new SimpleStringProperty(ModelBox.chosenCrop(context)))))
                .toList();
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
        list.setCellFactory(
                _ -> new EntryCell(fieldNames, ModelBox.crops(context.settings.listings.get()), thumbnails));

        setUp(
                submitButton(),
                () -> confirm(context, confirmed),
                muted(text("intake.intro")),
                list,
                shownWhen(new SimpleBooleanProperty(known > 0), knownToo));
    }

    private void confirm(AppContext context, Consumer<Map<String, List<Capture>>> confirmed) {
        try {
            Map<String, List<Capture>> byModel = new LinkedHashMap<>();
            for (Entry entry : entries) {
                Intake.Batch batch = entry.batch.with(entry.field.get(), entry.date.get());
                byModel.computeIfAbsent(ModelBox.modelFor(context, entry.crop.get()), _ -> new ArrayList<>())
                        .addAll(knownToo.isSelected() ? batch.photos() : batch.fresh());
            }
            byModel.values().removeIf(List::isEmpty);
            confirmed.accept(byModel);
            close();
        } catch (IllegalArgumentException e) {
            fail(e);
        }
    }

    private static final class EntryCell extends ListCell<Entry> {
        private final ComboBox<String> field;
        private final ComboBox<String> crop = styled(new ComboBox<String>(), "batch-crop");
        private final DatePicker date = datePicker();
        private final Label count = styled(new Label(), Styles.TEXT_BOLD);
        private final Label located = hint();
        private final Label fieldSource = hint();
        private final Label dateSource = hint();
        private final GridPane content = styled(new GridPane(), "batch");

        EntryCell(List<String> fieldNames, List<String> crops, BatchLoader<Capture, Image> thumbnails) {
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
            crop.getItems().setAll(crops);
            crop.setConverter(shownAs(ModelBox::nameOf));
            crop.setAccessibleText(text("crop"));
            located.getStyleClass().add("located");
            content.addRow(0, count, field, date, crop);
            content.addRow(1, located, fieldSource, dateSource, styled(new Label(text("intake.crop")), "hint"));
            itemProperty().subscribe((before, now) -> {
                if (before != null) {
                    field.getEditor().textProperty().unbindBidirectional(before.field);
                    crop.valueProperty().unbindBidirectional(before.crop);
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
            crop.valueProperty().bindBidirectional(entry.crop);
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
