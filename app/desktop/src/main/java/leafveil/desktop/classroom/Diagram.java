package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.CubicCurve;
import leafveil.classroom.fusion.StageGraph;

/** Boxes from left to right, each in the column after the last of those that it reads. */
final class Diagram extends Pane {
    private final List<StageGraph.Box> boxes;
    private final List<Label> labels = new ArrayList<>();
    private final List<List<CubicCurve>> edges = new ArrayList<>();
    private final int[] columns;

    Diagram(List<StageGraph.Box> boxes, int relus) {
        this.boxes = boxes;
        columns = new int[boxes.size()];
        for (StageGraph.Box box : boxes) {
            columns[labels.size()] =
                    box.inputs().stream().mapToInt(input -> columns[input] + 1).reduce(0, Math::max);
            labels.add(styled(
                    new Label(text("class.box." + box.kind().name(), box.size(), relus)),
                    "box",
                    "box-" + box.kind().name()));
            edges.add(box.inputs().stream()
                    .map(_ -> styled(new CubicCurve(), "edge"))
                    .toList());
        }
        edges.stream().flatMap(List::stream).forEach(edge -> {
            edge.setManaged(false);
            getChildren().add(edge);
        });
        getChildren().addAll(labels);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        grown(this);
    }

    @Override
    protected void layoutChildren() {
        labels.forEach(Label::autosize);
        List<List<Integer>> byColumn = IntStream.rangeClosed(0, columns[columns.length - 1])
                .mapToObj(column -> IntStream.range(0, columns.length)
                        .filter(box -> columns[box] == column)
                        .boxed()
                        .toList())
                .toList();
        ToDoubleFunction<List<Integer>> widthOf = column ->
                column.stream().mapToDouble(box -> labels.get(box).getWidth()).reduce(0, Math::max);
        double gap = (getWidth() - byColumn.stream().mapToDouble(widthOf).sum()) / (byColumn.size() - 1);
        double left = 0;
        for (List<Integer> column : byColumn) {
            place(column, left + widthOf.applyAsDouble(column) / 2);
            left += widthOf.applyAsDouble(column) + gap;
        }
        for (int box = 0; box < boxes.size(); box++) {
            for (int input = 0; input < edges.get(box).size(); input++) {
                connect(
                        edges.get(box).get(input),
                        labels.get(boxes.get(box).inputs().get(input)),
                        labels.get(box));
            }
        }
    }

    /** Each box takes the place in its column that is nearest to what it reads. */
    private void place(List<Integer> column, double centre) {
        List<Integer> sorted = column.stream()
                .sorted(Comparator.comparingDouble(box -> boxes.get(box).inputs().stream()
                        .mapToDouble(input -> labels.get(input).getLayoutY())
                        .average()
                        .orElse(0)))
                .toList();
        for (int row = 0; row < sorted.size(); row++) {
            Label label = labels.get(sorted.get(row));
            label.relocate(
                    centre - label.getWidth() / 2, getHeight() * (row + 0.5) / sorted.size() - label.getHeight() / 2);
        }
    }

    /** Curves an edge that skips columns, so that it does not seem to end in a box on its way. */
    private void connect(CubicCurve edge, Label from, Label to) {
        edge.setStartX(from.getLayoutX() + from.getWidth());
        edge.setStartY(from.getLayoutY() + from.getHeight() / 2);
        edge.setEndX(to.getLayoutX());
        edge.setEndY(to.getLayoutY() + to.getHeight() / 2);
        int skipped = columns[labels.indexOf(to)] - columns[labels.indexOf(from)] - 1;
        double bow = Math.min(skipped, 3) * getHeight() * (edge.getStartY() < getHeight() / 2 ? -0.08 : 0.13);
        double third = (edge.getEndX() - edge.getStartX()) / 3;
        edge.setControlX1(edge.getStartX() + third);
        edge.setControlY1(edge.getStartY() + bow);
        edge.setControlX2(edge.getEndX() - third);
        edge.setControlY2(edge.getEndY() + bow);
    }
}
