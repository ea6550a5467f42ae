package leafveil.desktop.leaf;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.datePicker;
import static leafveil.desktop.kit.Widgets.styled;
import static leafveil.desktop.kit.Widgets.suggesting;

import java.time.LocalDate;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.DatePicker;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import leafveil.desktop.kit.FormDialog;
import leafveil.desktop.work.RecordStore;
import leafveil.records.history.Edits;
import leafveil.records.history.PlantDetails;
import org.apache.commons.io.function.IOConsumer;

/** Asks for one detail of some photos, or for all the details of the plant that they are to become. */
final class DetailsDialog extends FormDialog {
    /** What is asked for. */
    enum Detail {
        FIELD,
        DATE,
        NOTE,
        PLANT
    }

    private final ComboBox<String> field;
    private final TextField plant = new TextField();
    private final DatePicker date = datePicker();
    private final TextArea note = new TextArea();
    private final GridPane form = styled(new GridPane(), "form", "details");

    DetailsDialog(RecordStore store, List<Long> ids, Detail asked, PlantDetails now, List<String> fieldNames) {
        super(text("details.title." + asked.name(), ids.size()), text("details.save"));
        field = suggesting(fieldNames, now.field());
        plant.setText(now.plant());
        date.setValue(now.date());
        note.setText(now.note());
        note.setWrapText(true);
        note.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isShiftDown()) {
                event.consume();
                submitButton().requestFocus();
            }
        });
        switch (asked) {
            case FIELD -> ask("details.field", field);
            case DATE -> ask("details.date", date);
            case NOTE -> ask("details.note", note);
            case PLANT -> {
                ask("details.plant", plant);
                ask("details.field", field);
                ask("details.date", date);
                ask("details.note", note);
            }
        }
        setUp(form.getChildren().get(1), () -> store.edit(editOf(ids, asked), this::close, this::fail), form);
    }

    private void ask(String key, Control control) {
        form.addRow(form.getRowCount(), caption(key, control), control);
        GridPane.setHgrow(control, Priority.ALWAYS);
    }

    private IOConsumer<Edits> editOf(List<Long> ids, Detail asked) {
        String fieldName = field.getEditor().getText().strip();
        String plantName = plant.getText().strip();
        String words = note.getText().strip();
        LocalDate day = date.getValue();
        return switch (asked) {
            case FIELD -> edits -> edits.setField(ids, fieldName);
            case DATE -> edits -> edits.setDate(ids, day);
            case NOTE -> edits -> edits.setNote(ids, words);
            case PLANT -> edits -> edits.join(ids, new PlantDetails(fieldName, plantName, day, words));
        };
    }
}
