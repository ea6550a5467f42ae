package leafveil.classroom.drawing;

/** A place in a {@link Drawing}, from its top left corner. */
public record Point(double x, double y) {}
