package leafveil.desktop.timing;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.tableColumn;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import leafveil.common.wording.Formats;
import leafveil.desktop.kit.NonNullValues;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.LayerCost;
import org.jspecify.annotations.Nullable;

/** Each layer's figures, and their sums. */
final class CostTable extends TableView<LayerCost> {
    private static final int ROW_HEIGHT = 28;

    private List<CostComponent> shown = List.of();

    CostTable(ObservableValue<@Nullable Cost> cost) {
        setId("layers");
        getStyleClass().addAll(Styles.DENSE, Styles.STRIPED, "numbers");
        setFixedCellSize(ROW_HEIGHT);
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        TableColumn<LayerCost, String> name = tableColumn(text("timing.layer"), 95, LayerCost::name);
        name.getStyleClass().add("words");
        TableColumn<LayerCost, String> relus =
                tableColumn(text("timing.relus"), 80, layer -> Formats.count(layer.relus()));
        NonNullValues.in(cost).map(Cost::parts).subscribe(parts -> {
            if (parts != null && !parts.equals(shown)) {
                shown = parts;
                getColumns()
                        .setAll(
                                parts.getFirst().online()
                                        ? List.of(name, phase(parts, true))
                                        : List.of(name, relus, phase(parts, false), phase(parts, true)));
                getColumns().forEach(column -> column.setSortable(false));
            }
        });
        cost.subscribe(now -> {
            if (now != null) {
                getItems()
                        .setAll(Stream.concat(now.layers().stream(), Stream.of(sumOf(now)))
                                .toList());
                setPrefHeight((getItems().size() + 3) * ROW_HEIGHT);
                setMinHeight(USE_PREF_SIZE);
            }
        });
    }

    private static TableColumn<LayerCost, ?> phase(List<CostComponent> parts, boolean online) {
        TableColumn<LayerCost, String> phase =
                new TableColumn<>(text(online ? "timing.phase.online" : "timing.phase.offline"));
        phase.getStyleClass().add("phase");
        for (CostComponent part : parts) {
            if (part.online() == online) {
                phase.getColumns()
                        .add(tableColumn(
                                part.technique(),
                                78,
                                layer -> layer.of(part).bytes() == 0
                                        ? ""
                                        : Formats.duration(layer.of(part).seconds())));
            }
        }
        phase.getColumns()
                .addAll(List.of(
                        tableColumn(
                                text("timing.sent"),
                                82,
                                layer -> Formats.size(layer.phase(online).sent())),
                        tableColumn(
                                text("timing.received"),
                                90,
                                layer -> Formats.size(layer.phase(online).received())),
                        tableColumn(
                                text("timing.trips"),
                                78,
                                layer -> Formats.count(layer.phase(online).rounds()))));
        phase.getColumns().forEach(column -> column.setSortable(false));
        return phase;
    }

    private static LayerCost sumOf(Cost cost) {
        return new LayerCost(
                text("timing.all"),
                cost.layers().getLast().shape(),
                cost.relus(),
                cost.parts().stream().collect(Collectors.toMap(part -> part, cost::of)));
    }
}
