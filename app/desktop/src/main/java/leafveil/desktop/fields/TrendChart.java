package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.dateText;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.shownAs;

import java.time.LocalDate;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Incidence;
import leafveil.records.history.Visit;

/** The share of plants with each ailment, visit by visit. */
final class TrendChart extends LineChart<Number, Number> {
    TrendChart(FieldHistory field, AilmentColours colours) {
        super(new VisitAxis(field.visits().stream().map(Visit::date).toList()), new NumberAxis(0, 1, 0.25));
        var shares = (NumberAxis) getYAxis();
        shares.setTickLabelFormatter(shownAs(share -> text("percent", share)));
        shares.setMinorTickVisible(false);
        setId("trend");
        getStyleClass().add("trend-chart");
        setAccessibleText(text("fields.trend"));
        setAnimated(false);
        setLegendVisible(false);
        setVerticalGridLinesVisible(false);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        colours.ailments().stream().limit(AilmentColours.COUNT).forEach(ailment -> {
            var series = new XYChart.Series<Number, Number>();
            series.setName(colours.nameOf(ailment));
            field.trend(ailment)
                    .forEach((date, incidence) -> series.getData().add(point(series.getName(), date, incidence)));
            getData().add(series);
        });
        // The plot would cut the points at 0% and 100% in half.
        getPlotChildren().stream()
                .findFirst()
                .ifPresent(line -> line.getParent().getParent().setClip(null));
    }

    private static XYChart.Data<Number, Number> point(String name, LocalDate date, Incidence incidence) {
        var point = new XYChart.Data<Number, Number>(date.toEpochDay(), incidence.share());
        var symbol = new Region();
        symbol.setAccessibleText(text(
                "fields.point",
                name,
                dateText(date),
                incidence.plants(),
                incidence.of(),
                incidence.low(),
                incidence.high()));
        Tooltip.install(symbol, new Tooltip(symbol.getAccessibleText()));
        point.setNode(symbol);
        return point;
    }
}
