package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Widgets.styled;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.ScatterChart;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;

/** A scatter chart that writes each point's name beside it, where that covers no other point or name. */
final class NamedPointsChart extends ScatterChart<Number, Number> {
    private static final int RADIUS = 7;

    /** How far above or below its point a name may stand, in lines. */
    private static final List<Double> SHIFTS = List.of(0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5);

    private final XYChart.Series<Number, Number> points = new XYChart.Series<>();
    private final Map<XYChart.Data<Number, Number>, Text> names = new LinkedHashMap<>();

    NamedPointsChart(NumberAxis across, NumberAxis up) {
        super(across, up);
        setLegendVisible(false);
        setAnimated(false);
        getData().add(points);
    }

    void add(double x, double y, String name, String details) {
        var point = new XYChart.Data<Number, Number>(x, y);
        var marker = new Region();
        marker.setAccessibleText(details);
        Tooltip.install(marker, new Tooltip(details));
        point.setNode(marker);
        points.getData().add(point);
        var words = styled(new Text(name), "point-name");
        names.put(point, words);
        getPlotChildren().add(words);
    }

    @Override
    protected void layoutPlotChildren() {
        super.layoutPlotChildren();
        List<Bounds> taken = names.keySet().stream()
                .map(point -> point.getNode().getBoundsInParent())
                .collect(Collectors.toCollection(ArrayList::new));
        names.forEach((point, name) -> {
            Bounds place = placesFor(point.getNode().getBoundsInParent(), name.getLayoutBounds())
                    .min(Comparator.comparingLong(
                            each -> taken.stream().filter(each::intersects).count() + (each.getMinX() < 0 ? 1 : 0)))
                    .orElseThrow();
            name.relocate(place.getMinX(), place.getMinY());
            taken.add(place);
        });
    }

    /** To the right and to the left, the nearest first. */
    private static Stream<Bounds> placesFor(Bounds point, Bounds name) {
        return SHIFTS.stream()
                .flatMap(shift -> Stream.of(RADIUS + 1.0, -RADIUS - 1 - name.getWidth())
                        .map(across -> new BoundingBox(
                                point.getCenterX() + across,
                                point.getCenterY() + (shift - 0.5) * name.getHeight(),
                                name.getWidth(),
                                name.getHeight())));
    }
}
