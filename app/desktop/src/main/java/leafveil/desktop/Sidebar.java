package leafveil.desktop;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.segments;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.VBox;
import leafveil.desktop.work.UserSettings;
import org.kordamp.ikonli.materialdesign2.MaterialDesignL;

/** The list of pages, and the choice of colours. */
final class Sidebar extends VBox {
    private final ObjectProperty<Page> page;

    Sidebar(ObjectProperty<Page> page, ObjectProperty<UserSettings.Theme> theme) {
        this.page = page;
        getStyleClass().add("sidebar");
        getChildren()
                .addAll(
                        styled(new Label(text("title"), icon(MaterialDesignL.LEAF_CIRCLE)), "brand"),
                        styled(muted(text("tagline")), "tagline"));
        for (Page each : Page.values()) {
            Button entry = styled(button("page." + each.name(), each.ikon(), () -> page.set(each)), "entry");
            entry.setMaxWidth(Double.MAX_VALUE);
            entry.setAccessibleHelp(shortcutOf(each).getDisplayText());
            page.subscribe(now -> entry.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == each));
            getChildren().add(entry);
        }
        getChildren()
                .addAll(spacer(), styled(segments("theme", List.of(UserSettings.Theme.values()), theme), "themes"));
    }

    void addShortcutsTo(Scene scene) {
        for (Page each : Page.values()) {
            scene.getAccelerators().put(shortcutOf(each), () -> page.set(each));
        }
    }

    private static KeyCombination shortcutOf(Page page) {
        return KeyCombination.valueOf("Shortcut+" + (List.of(Page.values()).indexOf(page) + 1));
    }
}
