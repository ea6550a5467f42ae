package leafveil.classroom.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.images.Picture;

/**
 * A picture of {@link #WIDTH} by {@link #HEIGHT} units, which is scaled to its pane. Methods that return a drawing give a
 * view of the same marks with one setting changed, as in {@code drawing.beat(2).in(BAD).text(...)}.
 */
public final class Drawing {
    public static final double WIDTH = 1200;
    public static final double HEIGHT = 480;

    private static final double RADIUS = 10;
    private static final double ARROW_HEAD = 14;

    private final List<Mark> marks;
    private Mark.Layer layer = Mark.Layer.ALWAYS;
    private int beat;
    private Mark.Entrance entrance = new Mark.Entrance.Fade();
    private String name = "";
    private Colour colour = Ink.TEXT;
    private Element.Anchor anchor = Element.Anchor.CENTRE;
    private double width = WIDTH;

    public Drawing() {
        marks = new ArrayList<>();
    }

    private Drawing(Drawing other) {
        marks = other.marks;
        layer = other.layer;
        beat = other.beat;
        entrance = other.entrance;
        name = other.name;
        colour = other.colour;
        anchor = other.anchor;
        width = other.width;
    }

    public List<Mark> marks() {
        return List.copyOf(marks);
    }

    public Drawing on(Mark.Layer shown) {
        return with(view -> view.layer = shown);
    }

    public Drawing beat(int nth) {
        return with(view -> view.beat = nth);
    }

    public Drawing entering(Mark.Entrance how) {
        return with(view -> view.entrance = how);
    }

    /** Marks travel to their places from this far away. */
    public Drawing from(double dx, double dy) {
        return entering(new Mark.Entrance.Travel(dx, dy));
    }

    public Drawing named(String value) {
        return with(view -> view.name = value);
    }

    /** The colour of text, lines and icons. */
    public Drawing in(Colour ink) {
        return with(view -> view.colour = ink);
    }

    public Drawing muted() {
        return in(Ink.MUTED);
    }

    public Drawing left() {
        return with(view -> view.anchor = Element.Anchor.LEFT);
    }

    public Drawing right() {
        return with(view -> view.anchor = Element.Anchor.RIGHT);
    }

    /** The width at which text wraps. */
    public Drawing within(double most) {
        return with(view -> view.width = most);
    }

    public void box(Rect bounds, Colour fill, Colour outline) {
        add(new Element.Box(bounds, RADIUS, fill, outline));
    }

    /** A rectangle with sharp corners. */
    public void bar(Rect bounds, Colour fill) {
        add(new Element.Box(bounds, 0, fill, Ink.NONE));
    }

    public void disc(Point centre, double radius, Colour fill, Colour outline) {
        add(new Element.Box(Rect.around(centre.x(), centre.y(), 2 * radius, 2 * radius), radius, fill, outline));
    }

    public void text(double x, double y, Type type, String text) {
        add(new Element.Words(new Point(x, y), text, type, colour, anchor, width));
    }

    /** A box with text in it. */
    public void tile(Rect bounds, Colour fill, Colour outline, Type type, String text) {
        box(bounds, fill, outline);
        within(bounds.width() - 4).text(bounds.x(), bounds.y(), type, text);
    }

    public void line(double thickness, List<Point> points) {
        add(new Element.Line(List.copyOf(points), colour, thickness));
    }

    public void line(double fromX, double fromY, double toX, double toY) {
        line(2, List.of(new Point(fromX, fromY), new Point(toX, toY)));
    }

    public void arrow(double fromX, double fromY, double toX, double toY) {
        double scale = ARROW_HEAD / Math.hypot(toX - fromX, toY - fromY);
        double dx = (toX - fromX) * scale;
        double dy = (toY - fromY) * scale;
        line(3, List.of(new Point(fromX, fromY), new Point(toX - dx, toY - dy)));
        area(
                List.of(
                        new Point(toX, toY),
                        new Point(toX - dx - dy / 2, toY - dy + dx / 2),
                        new Point(toX - dx + dy / 2, toY - dy - dx / 2)),
                colour,
                Ink.NONE);
    }

    public void area(List<Point> corners, Colour fill, Colour outline) {
        add(new Element.Area(List.copyOf(corners), fill, outline));
    }

    /** A picture of any shape, as large as fits a square. */
    public void image(double x, double y, double side, Picture picture) {
        double scale = side / Math.max(picture.width(), picture.height());
        Rect bounds = Rect.around(x, y, picture.width() * scale, picture.height() * scale);
        add(new Element.Image(bounds, picture));
        // The frame shows a picture's white or black edge in either theme.
        add(new Element.Box(bounds, 0, Ink.NONE, Ink.RULE));
    }

    public void icon(double x, double y, double size, Symbol symbol) {
        add(new Element.Icon(new Point(x, y), symbol, size, colour));
    }

    private void add(Element element) {
        marks.add(new Mark(element, layer, beat, entrance, name));
    }

    private Drawing with(Consumer<Drawing> change) {
        var view = new Drawing(this);
        change.accept(view);
        return view;
    }
}
