package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.dayText;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.line;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.spacer;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Incidence;
import leafveil.records.history.Visit;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.kordamp.ikonli.materialdesign2.MaterialDesignH;

/** A field in the list, with the most pressing finding of its latest visit. */
final class FieldCell extends ListCell<FieldHistory> {
    FieldCell() {
        // The row then takes the list's width, and long names are cut rather than scrolled.
        setPrefWidth(0);
        itemProperty().subscribe(field -> setGraphic(field == null ? null : summaryOf(field)));
    }

    private Node summaryOf(FieldHistory field) {
        Visit latest = field.visits().getLast();
        Label name = line(FindingText.fieldName(field.name()), Styles.TEXT_BOLD);
        Label day = styled(new Label(dayText(latest.date())), "hint");
        day.setMinWidth(USE_PREF_SIZE);
        VBox lines = styled(new VBox(row(name, spacer(), day)), "lines");
        Optional<Incidence> worst = latest.ailments().stream().findFirst();
        Label finding = line(worst.map(
                        each -> FindingText.titleOf(each.ailment().label()))
                .orElseGet(() -> text(latest.judged().isEmpty() ? "fields.brief.noResult" : "fields.brief.healthy")));
        finding.setGraphic(
                worst.isPresent()
                        ? FindingText.iconOf(worst.get().urgency())
                        : latest.judged().isEmpty()
                                ? icon(MaterialDesignH.HELP_CIRCLE_OUTLINE, "quiet")
                                : icon(MaterialDesignC.CHECK_CIRCLE, "good"));
        HBox figures = row(
                styled(
                        new Label(worst.map(each -> text("fields.brief.share", each.plants(), each.of()))
                                .orElseGet(() -> text("fields.plants", latest.plants()))),
                        "hint"),
                spacer());
        worst.flatMap(each -> Changes.brief(field, latest.date(), each)).ifPresent(figures.getChildren()::add);
        lines.getChildren().addAll(finding, figures);
        setAccessibleText(name.getText() + ", " + finding.getText());
        return lines;
    }
}
