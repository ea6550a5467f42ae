package leafveil.desktop.kit;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownWhen;

import atlantafx.base.theme.Styles;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.stage.Window;

/** A short form with one action and Cancel. It stays open until its action closes it, so a failure loses nothing that was typed. */
public class FormDialog extends Dialog<ButtonType> {
    private final Label failure = named("form-failure", label("", Styles.DANGER));
    private final VBox content = column();
    private final Button submit;

    public FormDialog(String title, String action) {
        initOwner(Window.getWindows().getFirst());
        setTitle(title);
        var type = new ButtonType(action, ButtonBar.ButtonData.OK_DONE);
        var cancel = new ButtonType(text("job.cancel"), ButtonBar.ButtonData.CANCEL_CLOSE);
        getDialogPane().getButtonTypes().addAll(type, cancel);
        submit = named("form-submit", (Button) getDialogPane().lookupButton(type));
        named("form-cancel", getDialogPane().lookupButton(cancel));
        getDialogPane()
                .setContent(column(
                        label(title, "subhead"),
                        content,
                        shownWhen(failure.textProperty().isNotEmpty(), failure)));
    }

    protected final Button submitButton() {
        return submit;
    }

    /** Lays out the form. The keyboard starts in {@code first}. */
    protected final void setUp(Node first, Runnable action, Node... parts) {
        content.getChildren().setAll(parts);
        submit.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            action.run();
        });
        setOnShown(_ -> Platform.runLater(first::requestFocus));
    }

    protected final void fail(Throwable cause) {
        failure.setText(text("form.failed", sentence(cause)));
        getDialogPane().getScene().getWindow().sizeToScene();
    }
}
