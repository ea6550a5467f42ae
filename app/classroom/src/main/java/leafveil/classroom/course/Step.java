package leafveil.classroom.course;

import java.io.IOException;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * One press of Next. All but its slide is known before any experiment has run.
 *
 * @param essential whether the short lesson plan has it
 * @param start where its dial starts, if it has one
 * @param slides may run experiments, so it is for a background thread
 */
public record Step(
        String name,
        Kind kind,
        String title,
        @Nullable Question question,
        boolean essential,
        int start,
        IOFunction<Integer, Slide> slides) {
    /** What the class does. */
    public enum Kind {
        WATCH,
        EXPLORE,
        ASK,
        ANSWER
    }

    public Slide slide() throws IOException {
        return slideAt(start);
    }

    public Slide slideAt(int dial) throws IOException {
        return slides.apply(dial);
    }
}
