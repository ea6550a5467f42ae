package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.chart.NumberAxis;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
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
        var chart = named(name + "-chart", grown(new NamedPointsChart(across, up)));
        for (ModelCard card : cards) {
            chart.add(
                    cost.applyAsDouble(card),
                    100 * card.test().accuracy(),
                    card.name().substring(card.crop().length() + 1),
                    figuresOf(card));
        }
        chart.setPrefSize(300, 400);
        return chart;
    }

    private static String figuresOf(ModelCard card) {
        return text(
                "accuracy.point",
                card.name(),
                Formats.percent(card.test().accuracy()),
                card.relus(),
                Formats.duration(card.onlineSeconds()),
                Formats.duration(card.totalSeconds()));
    }
}
