package leafveil.classroom.course;

import leafveil.classroom.drawing.Drawing;
import org.jspecify.annotations.Nullable;

/** What a step shows. The drawing and the caption come from the same values. */
public record Slide(
        Drawing drawing, String caption, @Nullable Dial dial) {
    public Slide(Drawing drawing, String caption) {
        this(drawing, caption, null);
    }

    public Slide with(Dial control) {
        return new Slide(drawing, caption, control);
    }
}
