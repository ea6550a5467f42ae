package leafveil.desktop;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.segments;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.VBox;
import leafveil.common.wording.Language;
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
        Stream.of(Page.values()).filter(each -> !each.isTechnical()).forEach(each -> add(each, "main"));
        getChildren().add(label(text("page.technical"), "group"));
        Stream.of(Page.values()).filter(Page::isTechnical).forEach(each -> add(each, "technical"));
        getChildren().add(spacer());
        if (Language.system() != Language.ENGLISH) {
            getChildren().add(named("translated", label(text("translated"), Styles.TEXT_MUTED, "footnote")));
        }
        getChildren().add(styled(segments("theme", List.of(UserSettings.Theme.values()), theme), "themes"));
    }

    private void add(Page target, String style) {
        Button entry = styled(button("page." + target.name(), target.ikon(), () -> page.set(target)), "entry", style);
        entry.setMaxWidth(Double.MAX_VALUE);
        entry.setAccessibleHelp(shortcutOf(target).getDisplayText());
        page.subscribe(now -> entry.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == target));
        getChildren().add(entry);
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
