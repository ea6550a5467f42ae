package leafveil.classroom.drawing;

import java.util.List;

/** Horizontal bars on one scale, with each row's name before it and its figure after it. */
public final class Bars {
    private static final double THICKEST = 46;
    private static final double FIGURE_WIDTH = 115;

    /** A stretch of a bar. */
    public record Part(double value, Colour colour) {}

    /** A bar of parts laid end to end. */
    public record Row(String name, List<Part> parts, String figure) {
        public Row(String name, double value, Colour colour, String figure) {
            this(name, List.of(new Part(value, colour)), figure);
        }

        double total() {
            return parts.stream().mapToDouble(Part::value).sum();
        }
    }

    private Bars() {}

    /** The names stand to the left of {@code bounds}. Each row's marks take its name. */
    public static void draw(Drawing drawing, Rect bounds, List<Row> rows) {
        double longest = rows.stream().mapToDouble(Row::total).reduce(Double.MIN_NORMAL, Math::max);
        double pitch = bounds.height() / rows.size();
        double thickness = Math.min(THICKEST, 0.7 * pitch);
        double y = bounds.top() + pitch / 2;
        for (Row row : rows) {
            drawing.right().text(bounds.left() - 12, y, Type.BODY, row.name);
            Drawing own = drawing.named(row.name);
            double x = bounds.left();
            for (Part part : row.parts) {
                double length = part.value / longest * (bounds.width() - FIGURE_WIDTH);
                own.entering(new Mark.Entrance.Grow(new Point(bounds.left(), y), false))
                        .bar(new Rect(x, y - thickness / 2, Math.max(1, length), thickness), part.colour);
                x += length;
            }
            own.left().text(x + 10, y, Type.STRONG, row.figure);
            y += pitch;
        }
    }

    /** One entry of a legend, from {@code x} to the right. */
    public static void legend(Drawing drawing, double x, double y, Colour colour, String meaning) {
        drawing.disc(new Point(x + 9, y), 9, colour, Colour.Ink.RULE);
        drawing.left().text(x + 26, y, Type.SMALL, meaning);
    }
}
