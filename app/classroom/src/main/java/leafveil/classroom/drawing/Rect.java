package leafveil.classroom.drawing;

/** A rectangle in a {@link Drawing}. */
public record Rect(double left, double top, double width, double height) {
    public static Rect around(double x, double y, double width, double height) {
        return new Rect(x - width / 2, y - height / 2, width, height);
    }

    public double right() {
        return left + width;
    }

    public double bottom() {
        return top + height;
    }

    /** Of the centre. */
    public double x() {
        return left + width / 2;
    }

    /** Of the centre. */
    public double y() {
        return top + height / 2;
    }
}
