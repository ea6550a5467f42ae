package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.ScatterChart;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import leafveil.common.wording.Formats;
import leafveil.models.zoo.Zoo;

/** Accuracy against ReLUs and against time, for the models of the crop that has several. Each point carries its name. */
final class TradeOffPane extends VBox {
    TradeOffPane(List<ModelCard> all) {
        List<ModelCard> cards = all.stream()
                .filter(card -> card.crop().equals(Zoo.TOMATO) && card.relus() > 0)
                .toList();
        getStyleClass().addAll("column", "panel");
        getChildren()
                .addAll(
                        new HBox(
                                chart("relus", cards, card -> card.relus() / 1e3),
                                chart("latency", cards, card -> card.onlineSeconds() * 1e3)),
                        muted(text("accuracy.tradeOff")));
    }

    private static Node chart(String name, List<ModelCard> cards, ToDoubleFunction<ModelCard> cost) {
        double most = cards.stream().mapToDouble(cost).max().orElseThrow();
        double step = 10 * Math.ceil(most / 40);
        var across = new NumberAxis(text("accuracy.axis." + name), 0, 6 * step, step);
        var percents =
                cards.stream().mapToDouble(card -> 100 * card.test().accuracy()).summaryStatistics();
        var up = new NumberAxis(
                text("accuracy.axis.right"),
                Math.floor(percents.getMin() - 0.5),
                Math.ceil(percents.getMax() + 0.5),
                1);
        Stream.of(across, up).forEach(axis -> axis.setMinorTickVisible(false));
        var series = new XYChart.Series<Number, Number>();
        for (ModelCard card : cards) {
            var point = new XYChart.Data<Number, Number>(
                    cost.applyAsDouble(card), 100 * card.test().accuracy());
            point.setNode(marker(card));
            series.getData().add(point);
        }
        var chart = named(
                name + "-chart",
                grown(new ScatterChart<>(across, up, FXCollections.observableArrayList(List.of(series)))));
        chart.setLegendVisible(false);
        chart.setAnimated(false);
        chart.setPrefSize(300, 400);
        return chart;
    }

    private static Node marker(ModelCard card) {
        var name = styled(new Text(14, 9, card.name().substring(card.crop().length() + 1)), "point-name");
        name.setManaged(false);
        var marker = new Pane(name);
        String figures = text(
                "accuracy.point",
                card.name(),
                Formats.percent(card.test().accuracy()),
                card.relus(),
                Formats.duration(card.onlineSeconds()),
                Formats.duration(card.totalSeconds()));
        marker.setAccessibleText(figures);
        Tooltip.install(marker, new Tooltip(figures));
        return marker;
    }
}
