package leafveil.classroom.drawing;

import java.util.List;
import leafveil.images.Picture;

/** Something that a {@link Drawing} shows. */
public sealed interface Element {
    /** Which part of a text lies at its point. */
    enum Anchor {
        LEFT,
        CENTRE,
        RIGHT
    }

    record Box(Rect bounds, double radius, Colour fill, Colour outline) implements Element {}

    /** Centred vertically on its point, and wrapped at {@code width}. */
    record Words(Point at, String text, Type type, Colour colour, Anchor anchor, double width) implements Element {}

    record Line(List<Point> points, Colour colour, double width) implements Element {}

    record Area(List<Point> corners, Colour fill, Colour outline) implements Element {}

    record Image(Rect bounds, Picture picture) implements Element {}

    record Icon(Point at, Symbol symbol, double size, Colour colour) implements Element {}
}
