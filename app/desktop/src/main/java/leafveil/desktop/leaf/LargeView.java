package leafveil.desktop.leaf;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.named;

import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import leafveil.desktop.kit.ZoomView;

/** One photo as large as the room allows, with zoom and layers. */
public final class LargeView extends VBox {
    public final ZoomView zoom = grown(new ZoomView());
    public final Layers layers = new Layers(zoom.view());

    public LargeView() {
        getStyleClass().add("column");
        getChildren().addAll(zoom, layers);
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (zoom.press(key)) {
                key.consume();
            }
        });
    }

    /** Opens a photo in a window of its own. */
    public static void open(Window owner, String title, Layers.Subject subject) {
        var view = new LargeView();
        view.layers.subject.set(subject);
        view.setPrefSize(0.75 * owner.getWidth(), 0.75 * owner.getHeight());
        var dialog = new Dialog<ButtonType>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        dialog.setResizable(true);
        var close = new ButtonType(text("notice.dismiss"), ButtonBar.ButtonData.CANCEL_CLOSE);
        dialog.getDialogPane().getButtonTypes().add(close);
        named("large-close", dialog.getDialogPane().lookupButton(close));
        dialog.getDialogPane().setContent(view);
        dialog.show();
    }
}
