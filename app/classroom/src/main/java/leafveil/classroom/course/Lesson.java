package leafveil.classroom.course;

import java.util.List;
import leafveil.classroom.drawing.Drawing;

/** A lesson's steps, over experiments that run when a step first needs them. */
public abstract class Lesson {
    private final String key;

    /** The keys of its text start with {@code key}. */
    protected Lesson(String key) {
        this.key = key;
    }

    protected abstract void write(Script script);

    public final List<Step> steps() {
        var script = new Script(key);
        write(script);
        return script.steps();
    }

    protected final String text(String name, Object... arguments) {
        return Texts.text(key + "." + name, arguments);
    }

    protected final List<String> list(String name) {
        return Texts.list(key + "." + name);
    }

    /** A drawing, with the caption of this name. */
    protected final Slide slide(Drawing drawing, String name, Object... arguments) {
        return new Slide(drawing, text(name, arguments));
    }
}
