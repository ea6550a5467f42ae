package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.dateText;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.styled;

import java.time.LocalDate;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Incidence;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignT;

/** How an ailment's share at one visit compares with the visit before. */
final class Changes {
    private Changes() {}

    /** Empty at the first visit that judged the ailment's crop. */
    static Optional<Label> of(FieldHistory field, LocalDate visit, Incidence now) {
        return worded(field, visit, now, "");
    }

    /** In one word. */
    static Optional<Label> brief(FieldHistory field, LocalDate visit, Incidence now) {
        return worded(field, visit, now, ".brief");
    }

    private static Optional<Label> worded(FieldHistory field, LocalDate visit, Incidence now, String form) {
        return field.before(visit, now.ailment()).map(before -> {
            Incidence.Trend trend = now.since(before.getValue());
            var words = new Label(
                    text("trend." + trend.name() + form, before.getValue().share()), icon(ikonOf(trend)));
            words.setMinWidth(Region.USE_PREF_SIZE);
            words.setTooltip(new Tooltip(text("trend." + trend.name() + ".detail", dateText(before.getKey()))));
            return styled(words, "trend", "trend-" + trend.name());
        });
    }

    private static Ikon ikonOf(Incidence.Trend trend) {
        return switch (trend) {
            case NEW -> MaterialDesignA.ARROW_UP_BOLD;
            case RISING -> MaterialDesignT.TRENDING_UP;
            case UNCLEAR -> MaterialDesignA.APPROXIMATELY_EQUAL;
            case FALLING -> MaterialDesignT.TRENDING_DOWN;
        };
    }
}
