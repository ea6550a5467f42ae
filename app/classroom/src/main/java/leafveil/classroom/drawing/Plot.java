package leafveil.classroom.drawing;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A rectangle of a drawing, as the plane from {@code low} to {@code high}. */
public record Plot(Rect bounds, Point low, Point high) {
    private static final int SAMPLES = 400;

    public Point at(double x, double y) {
        return new Point(
                bounds.left() + (x - low.x()) / (high.x() - low.x()) * bounds.width(),
                bounds.bottom() - (y - low.y()) / (high.y() - low.y()) * bounds.height());
    }

    /** Both axes through the origin, with these numbers on them. */
    public void axes(Drawing drawing, List<Integer> xTicks, List<Integer> yTicks) {
        Drawing muted = drawing.muted();
        muted.line(1.5, List.of(at(low.x(), 0), at(high.x(), 0)));
        muted.line(1.5, List.of(at(0, low.y()), at(0, high.y())));
        xTicks.forEach(x -> muted.text(at(x, 0).x(), at(x, 0).y() + 18, Type.SMALL, Numbers.of(x)));
        yTicks.forEach(y -> muted.right().text(at(0, y).x() - 8, at(0, y).y(), Type.SMALL, Numbers.of(y)));
    }

    public void curve(Drawing drawing, double thickness, DoubleUnaryOperator function) {
        drawing.line(
                thickness,
                IntStream.rangeClosed(0, SAMPLES)
                        .mapToDouble(i -> low.x() + i * (high.x() - low.x()) / SAMPLES)
                        .mapToObj(x -> at(x, function.applyAsDouble(x)))
                        .toList());
    }
}
