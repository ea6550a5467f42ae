package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Widgets.grown;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.StackedBarChart;
import javafx.scene.chart.XYChart;

/** Charts for a projector. */
final class Charts {
    private Charts() {}

    /** Bars in the order of the categories, with a stacked series for each name. */
    static StackedBarChart<String, Number> bars(
            List<String> categories, String measure, SequencedMap<String, List<? extends Number>> series) {
        var chart =
                new StackedBarChart<>(new CategoryAxis(FXCollections.observableArrayList(categories)), axis(measure));
        series.forEach((name, values) -> {
            var line = new XYChart.Series<String, Number>();
            line.setName(name);
            for (int i = 0; i < values.size(); i++) {
                line.getData().add(new XYChart.Data<>(categories.get(i), values.get(i)));
            }
            chart.getData().add(line);
        });
        chart.setCategoryGap(120.0 / categories.size());
        chart.setLegendVisible(series.size() > 1);
        chart.setVerticalGridLinesVisible(false);
        return plain(chart, measure);
    }

    static StackedBarChart<String, Number> bars(
            List<String> categories, String measure, List<? extends Number> values) {
        return bars(categories, measure, new LinkedHashMap<>(Map.of(measure, values)));
    }

    static LineChart<Number, Number> curves(double reach, SequencedMap<String, DoubleUnaryOperator> functions) {
        var chart = new LineChart<>(new NumberAxis(-reach, reach, 1), axis(""));
        functions.forEach((name, function) -> {
            var line = new XYChart.Series<Number, Number>();
            line.setName(name);
            line.getData()
                    .setAll(IntStream.rangeClosed(-300, 300)
                            .mapToObj(i -> new XYChart.Data<Number, Number>(
                                    i * reach / 300, function.applyAsDouble(i * reach / 300)))
                            .toList());
            chart.getData().add(line);
        });
        chart.setCreateSymbols(false);
        return plain(chart, String.join(", ", functions.keySet()));
    }

    private static NumberAxis axis(String measure) {
        var axis = new NumberAxis();
        axis.setLabel(measure);
        axis.setMinorTickVisible(false);
        return axis;
    }

    private static <C extends XYChart<?, ?>> C plain(C chart, String about) {
        chart.setAnimated(false);
        chart.setAccessibleText(about);
        chart.setMinSize(0, 0);
        return grown(chart);
    }
}
