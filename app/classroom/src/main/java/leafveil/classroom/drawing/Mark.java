package leafveil.classroom.drawing;

/**
 * An element, with when it shows and how it enters. One that the step before had too stays as it is.
 *
 * @param beat marks enter in the order of their beats
 * @param name says what a value is, and may be empty
 */
public record Mark(Element element, Layer layer, int beat, Entrance entrance, String name) {
    /** What the viewer must have asked for. */
    public enum Layer {
        ALWAYS,
        /** What only both sides together know. */
        TEACHER,
        /** A label's short tag, unless {@link #HEX} shows. */
        TAG,
        HEX
    }

    /** How a mark enters. */
    public sealed interface Entrance {
        record Fade() implements Entrance {}

        /** From this far away. */
        record Travel(double dx, double dy) implements Entrance {}

        /** From nothing at this point, in height or else in width. */
        record Grow(Point from, boolean upright) implements Entrance {}
    }
}
