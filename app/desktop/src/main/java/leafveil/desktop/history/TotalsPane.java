package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.line;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.section;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.Map;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.Outcome;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Totals;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;

/** Beside the grid while nothing is selected: what the listed photos show, and the keys to go through them. */
final class TotalsPane extends VBox {
    private static final int LABELS_SHOWN = 7;

    private final VBox outcomes = named("outcomes", new VBox());
    private final VBox labels = new VBox();
    private final ObjectProperty<RecordFilter> filter;

    TotalsPane(ObjectProperty<RecordFilter> filter) {
        this.filter = filter;
        getStyleClass().add("column");
        getChildren().addAll(outcomes, labels, label(text("history.keys"), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
    }

    void show(Totals totals) {
        outcomes.getChildren().setAll(section(text("history.totals")));
        for (Outcome outcome : Outcome.values()) {
            outcomes.getChildren()
                    .add(named(
                            "total-" + outcome.name(),
                            total(
                                    text("outcome." + outcome.name()),
                                    iconOf(outcome),
                                    totals.outcomes().getOrDefault(outcome, 0),
                                    now -> now.withOutcome(outcome))));
        }
        labels.getChildren().clear();
        totals.labels().entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(LABELS_SHOWN)
                .forEach(each -> labels.getChildren()
                        .add(total(
                                FindingText.titleOf(each.getKey()),
                                null,
                                each.getValue(),
                                now -> FilterBar.sickWith(now, each.getKey()))));
        if (!labels.getChildren().isEmpty()) {
            labels.getChildren().addFirst(section(text("history.commonest")));
        }
    }

    private Node total(String name, @Nullable Node icon, int photos, UnaryOperator<RecordFilter> narrow) {
        Label words = line(name);
        words.setGraphic(icon);
        Label count = styled(new Label(text("number", photos)), Styles.TEXT_BOLD);
        count.setMinWidth(USE_PREF_SIZE);
        Button total = styled(new Button("", row(words, spacer(), count)), "total");
        total.setAccessibleText(text("filter.option", name, photos));
        total.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        total.setMaxWidth(Double.MAX_VALUE);
        total.setOnAction(_ -> filter.set(narrow.apply(FilterBar.anyResult(filter.get()))));
        return total;
    }

    private static Node iconOf(Outcome outcome) {
        return switch (outcome) {
            case SICK -> icon(MaterialDesignA.ALERT, "ailing");
            case HEALTHY -> icon(MaterialDesignC.CHECK_CIRCLE, "good");
            case UNSURE -> icon(MaterialDesignH.HELP_CIRCLE_OUTLINE, "quiet");
            case NO_DIAGNOSIS -> icon(MaterialDesignC.CAMERA_RETAKE_OUTLINE, "quiet");
        };
    }
}
