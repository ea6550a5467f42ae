package leafveil.desktop.timing;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.StackedBarChart;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.NonNullValues;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.LayerCost;
import leafveil.protocol.api.cost.Measurement;
import org.jspecify.annotations.Nullable;

/** Each layer's time and traffic, by technique. The bars change in place, so that watching them costs little. */
final class CostCharts extends VBox {
    private static final int HEIGHT = 215;

    CostCharts(ObservableValue<@Nullable Cost> cost) {
        var legend = styled(new FlowPane(), "legend");
        for (CostComponent part : CostComponent.values()) {
            // JavaFX colours the series by their position, so the swatches do the same.
            Region swatch = styled(
                    new Region(),
                    "swatch",
                    "default-color" + legend.getChildren().size());
            legend.getChildren()
                    .add(shownWhen(
                            NonNullValues.in(cost)
                                    .map(now -> now.parts().contains(part))
                                    .orElse(false),
                            new Label(text("part." + part.name()), swatch)));
        }
        getStyleClass().addAll("panel", "cost-charts");
        getChildren()
                .addAll(
                        new HBox(
                                chart("time", cost, spent -> spent.seconds() * 1e3),
                                chart("traffic", cost, spent -> spent.bytes() / 1e6)),
                        legend);
    }

    private static Node chart(
            String name, ObservableValue<@Nullable Cost> cost, ToDoubleFunction<Measurement> measure) {
        StackPane holder = grown(new StackPane());
        holder.setPrefSize(HEIGHT, HEIGHT);
        holder.setMinHeight(HEIGHT);
        ObservableValue<List<String>> layers = NonNullValues.in(cost)
                .map(now -> now.layers().stream().map(LayerCost::name).toList());
        List<XYChart.Series<String, Number>> series = new ArrayList<>();
        cost.subscribe(now -> {
            if (now == null) {
                return;
            }
            if (series.isEmpty()
                    || !series.getFirst().getData().stream()
                            .map(XYChart.Data::getXValue)
                            .toList()
                            .equals(layers.getValue())) {
                StackedBarChart<String, Number> chart = emptyChart(name, layers.getValue());
                holder.getChildren().setAll(chart);
                series.clear();
                series.addAll(chart.getData());
            }
            for (int part = 0; part < series.size(); part++) {
                for (int layer = 0; layer < now.layers().size(); layer++) {
                    series.get(part)
                            .getData()
                            .get(layer)
                            .setYValue(measure.applyAsDouble(now.layers()
                                    .get(layer)
                                    .of(List.of(CostComponent.values()).get(part))));
                }
            }
        });
        return holder;
    }

    private static StackedBarChart<String, Number> emptyChart(String name, List<String> layers) {
        var axis = new NumberAxis();
        axis.setLabel(text("timing.chart." + name));
        axis.setMinorTickVisible(false);
        var chart = named(
                name + "-chart",
                new StackedBarChart<>(new CategoryAxis(FXCollections.observableArrayList(layers)), axis));
        chart.setAccessibleText(axis.getLabel());
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setVerticalGridLinesVisible(false);
        chart.setCategoryGap(100.0 / layers.size());
        for (CostComponent part : CostComponent.values()) {
            var series = new XYChart.Series<String, Number>();
            series.setName(text("part." + part.name()));
            layers.forEach(layer -> series.getData().add(new XYChart.Data<>(layer, 0)));
            chart.getData().add(series);
        }
        return chart;
    }
}
