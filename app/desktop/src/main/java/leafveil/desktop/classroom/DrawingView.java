package leafveil.desktop.classroom;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.ParallelTransition;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import javafx.util.Duration;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Element;
import leafveil.classroom.drawing.Mark;
import leafveil.classroom.drawing.Point;

/** A {@link Drawing}, as large as fits. What the last drawing had stays, and the rest enters beat by beat. */
final class DrawingView extends Region {
    private static final Duration FADE = Duration.millis(300);
    private static final Duration MOVE = Duration.millis(750);
    private static final Duration BEAT = Duration.millis(600);

    private final Group sheet = new Group();
    private final Scale scale = new Scale();
    private final ObservableValue<Boolean> teacher;
    private final ObservableValue<Boolean> hex;
    private final ElementNodes nodes = new ElementNodes();
    private ParallelTransition entrances = new ParallelTransition();
    private List<Mark> marks = List.of();
    private Set<Element> before = Set.of();

    DrawingView(ObservableValue<Boolean> teacher, ObservableValue<Boolean> hex) {
        this.teacher = teacher;
        this.hex = hex;
        sheet.getTransforms().add(scale);
        sheet.setManaged(false);
        getChildren().add(sheet);
        teacher.subscribe((_, _) -> render(false));
        hex.subscribe((_, _) -> render(false));
    }

    void show(Drawing drawing, boolean animated) {
        before = marks.stream().map(Mark::element).collect(Collectors.toSet());
        marks = drawing.marks();
        render(animated);
    }

    void replay() {
        render(true);
    }

    boolean has(Mark.Layer layer) {
        return marks.stream().anyMatch(mark -> mark.layer() == layer);
    }

    @Override
    protected void layoutChildren() {
        double factor = Math.min(getWidth() / Drawing.WIDTH, getHeight() / Drawing.HEIGHT);
        scale.setX(factor);
        scale.setY(factor);
        sheet.setLayoutX((getWidth() - factor * Drawing.WIDTH) / 2);
        sheet.setLayoutY((getHeight() - factor * Drawing.HEIGHT) / 2);
    }

    private void render(boolean animated) {
        entrances.stop();
        entrances = new ParallelTransition();
        List<Mark> shown = marks.stream().filter(this::isShown).toList();
        Predicate<Mark> enters =
                mark -> animated && !Platform.getPreferences().isReducedMotion() && !before.contains(mark.element());
        List<Integer> beats = shown.stream()
                .filter(enters)
                .map(Mark::beat)
                .distinct()
                .sorted()
                .toList();
        sheet.getChildren().clear();
        for (Mark mark : shown) {
            Node node = nodes.of(mark.element());
            sheet.getChildren().add(node);
            if (enters.test(mark)) {
                enter(node, mark.entrance(), BEAT.multiply(beats.indexOf(mark.beat())));
            }
        }
        entrances.play();
    }

    private boolean isShown(Mark mark) {
        return switch (mark.layer()) {
            case ALWAYS -> true;
            case TEACHER -> teacher.getValue();
            case TAG -> !hex.getValue();
            case HEX -> hex.getValue();
        };
    }

    private void enter(Node node, Mark.Entrance entrance, Duration delay) {
        animate(node.opacityProperty(), 0, delay, FADE);
        switch (entrance) {
            case Mark.Entrance.Fade _ -> {}
            case Mark.Entrance.Travel(double dx, double dy) -> {
                animate(node.translateXProperty(), dx, delay, MOVE);
                animate(node.translateYProperty(), dy, delay, MOVE);
            }
            case Mark.Entrance.Grow(Point from, boolean upright) -> {
                var growth = new Scale(1, 1, from.x(), from.y());
                node.getTransforms().add(growth);
                animate(upright ? growth.yProperty() : growth.xProperty(), 0, delay, MOVE);
            }
        }
    }

    /** From a start to the value that the property has now. */
    private void animate(DoubleProperty property, double start, Duration delay, Duration length) {
        var end = new KeyValue(property, property.get(), Interpolator.EASE_BOTH);
        property.set(start);
        entrances
                .getChildren()
                .add(new Timeline(
                        new KeyFrame(delay, new KeyValue(property, start)), new KeyFrame(delay.add(length), end)));
    }
}
