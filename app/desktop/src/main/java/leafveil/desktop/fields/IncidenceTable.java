package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import leafveil.desktop.leaf.LeafParts;
import leafveil.desktop.work.FindingText;
import leafveil.records.history.Ailment;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Incidence;
import leafveil.records.history.Visit;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;

/** One visit's ailments: the share of plants with each, its count and interval, how bad, and the change. */
final class IncidenceTable extends GridPane {
    IncidenceTable(FieldHistory field, Visit visit, AilmentColours colours, Consumer<Ailment> showPhotos) {
        setId("incidence");
        getStyleClass().add("incidence");
        List<Incidence> shown = field.foundOrGoneAt(visit);
        if (shown.isEmpty()) {
            Label none = label(text(visit.judged().isEmpty() ? "fields.noResult" : "fields.noAilment"));
            none.setGraphic(visit.judged().isEmpty() ? null : icon(MaterialDesignC.CHECK_CIRCLE, "good"));
            add(none, 0, 0);
            return;
        }
        add(heading("fields.ailment"), 0, 0);
        add(heading("fields.share"), 1, 0, 3, 1);
        addRow(0, heading("fields.interval"), heading("fields.severity"), heading("fields.change"));
        for (Incidence each : shown) {
            var name = styled(new Hyperlink(colours.nameOf(each.ailment())), "ailment");
            name.setGraphic(
                    each.plants() == 0 ? icon(MaterialDesignC.CHECK, "quiet") : FindingText.iconOf(each.urgency()));
            LeafParts.urgency(each.urgency()).ifPresent(words -> name.setTooltip(new Tooltip(words.getText())));
            name.setMnemonicParsing(false);
            name.setWrapText(true);
            name.setMinHeight(USE_PREF_SIZE);
            name.setOnAction(_ -> showPhotos.accept(each.ailment()));
            name.setDisable(each.plants() == 0);
            var bar = new ShareBar(each, colours.of(each.ailment()));
            setHgrow(bar, Priority.ALWAYS);
            Double severity = each.severity();
            addRow(
                    getRowCount(),
                    name,
                    bar,
                    cell(text("percent", each.share()), Styles.TEXT_BOLD),
                    cell(text("fields.count", each.plants(), each.of())),
                    cell(text("fields.range", each.low(), each.high()), Styles.TEXT_MUTED),
                    cell(severity == null ? "–" : FindingText.percent(severity)),
                    Changes.of(field, visit.date(), each)
                            .orElseGet(() -> cell(text("trend.first"), Styles.TEXT_MUTED)));
        }
    }

    private static Label heading(String key) {
        Label heading = cell(text(key), "hint");
        heading.setTooltip(new Tooltip(text(key + ".detail")));
        return heading;
    }

    private static Label cell(String words, String... styles) {
        var cell = styled(new Label(words), styles);
        cell.setMinWidth(USE_PREF_SIZE);
        return cell;
    }
}
