package leafveil.desktop.classroom;

import java.text.MessageFormat;
import java.util.ResourceBundle;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import leafveil.desktop.kit.Widgets;
import org.kordamp.ikonli.Ikon;

/** The classroom's text, which is in English alone. */
final class ClassroomText {
    private static final ResourceBundle BUNDLE = ResourceBundle.getBundle("leafveil.desktop.classroom.classroom");

    private ClassroomText() {}

    static String text(String key, Object... arguments) {
        return MessageFormat.format(BUNDLE.getString(key), arguments);
    }

    static Button button(String key, Ikon ikon, Runnable action) {
        var button = new Button(text(key), Widgets.icon(ikon));
        button.setId(key.replace('.', '-'));
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    static Label caption(String key, Node control) {
        var caption = new Label(text(key));
        caption.setLabelFor(control);
        caption.setMinWidth(Region.USE_PREF_SIZE);
        control.setId(key.replace('.', '-'));
        return caption;
    }
}
