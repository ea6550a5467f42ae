package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownAs;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import javafx.event.ActionEvent;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.DatePicker;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.stage.Window;
import leafveil.desktop.work.AppContext;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.PlantRecord;

/** Asks for a plant's field, name, date and note, and makes some leaves that one plant. It stays open until that is saved. */
public final class DetailsDialog extends Dialog<ButtonType> {
    private final TextField field = new TextField();
    private final TextField plant = new TextField();
    private final DatePicker date = new DatePicker();
    private final TextArea note = new TextArea();
    private final Label failure = named("details-failure", label("", Styles.DANGER));

    /** Starts from what the leaves' plants say now. {@code saved} gets the plant's id. */
    public static void show(AppContext context, List<Long> leaves, LongConsumer saved) {
        Set<Long> wanted = Set.copyOf(leaves);
        context.disk.run(
                () -> PlantDetails.merged(context.history.plants().stream()
                        .filter(each -> each.leaves().stream().anyMatch(leaf -> wanted.contains(leaf.id())))
                        .map(PlantRecord::details)
                        .toList()),
                details -> {
                    var dialog = new DetailsDialog(details, leaves.size());
                    dialog.initOwner(Window.getWindows().getFirst());
                    dialog.onSave(context, leaves, saved);
                    dialog.show();
                    dialog.field.requestFocus();
                },
                cause -> context.notice.set(sentence(cause)));
    }

    private DetailsDialog(PlantDetails details, int leaves) {
        field.setText(details.field());
        plant.setText(details.plant());
        date.setValue(details.date());
        // Typed dates are ambiguous between regions, so they are picked.
        date.setEditable(false);
        date.setConverter(shownAs(HistoryPage.DATE::format));
        note.setText(details.note());
        note.setWrapText(true);

        note.setPrefColumnCount(28);
        note.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isShiftDown()) {
                event.consume();
                getDialogPane().lookup("#details-save").requestFocus();
            }
        });
        var form = styled(new GridPane(), "form");
        form.addRow(0, caption("details.field", field), field);
        form.addRow(1, caption("details.plant", plant), plant);
        form.addRow(2, caption("details.date", date), date);
        form.addRow(3, caption("details.note", note), note);
        setTitle(text("details.title", leaves));
        getDialogPane().setContent(column(form, failure));
    }

    private void onSave(AppContext context, List<Long> leaves, LongConsumer saved) {
        var save = new ButtonType(text("details.save"), ButtonBar.ButtonData.OK_DONE);
        getDialogPane().getButtonTypes().addAll(save, ButtonType.CANCEL);
        named("details-save", getDialogPane().lookupButton(save)).addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            String fieldName = field.getText().strip();
            String plantName = plant.getText().strip();
            String words = note.getText().strip();
            LocalDate day = date.getValue();
            context.disk.run(
                    () -> context.history.describe(leaves, new PlantDetails(fieldName, plantName, day, words)),
                    id -> {
                        close();
                        saved.accept(id);
                    },
                    cause -> {
                        failure.setText(text("details.failed", sentence(cause)));
                        getDialogPane().getScene().getWindow().sizeToScene();
                    });
        });
    }
}
