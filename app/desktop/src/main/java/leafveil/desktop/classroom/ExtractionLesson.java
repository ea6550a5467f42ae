package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.label;

import java.util.List;
import javafx.beans.property.IntegerProperty;
import leafveil.classroom.attacks.ModelExtraction;

/** Model extraction: what a client learns from many answers. */
final class ExtractionLesson extends Lesson {
    private static final int WEIGHTS = ModelExtraction.SIDE * ModelExtraction.SIDE;

    ExtractionLesson(LessonContext context) {
        super(context);
        IntegerProperty answers = dial("class.extraction.answers", 0, WEIGHTS + 1, List.of(1, 65, 161, WEIGHTS + 1));
        run(
                () -> ModelExtraction.of(context.leaf().call()),
                extraction -> answers.subscribe(now -> show(
                        sides(
                                context.exhibit(
                                        extraction.knownAfter(now.intValue()),
                                        14.5,
                                        text("class.extraction.known", extraction.rightAfter(now.intValue()), WEIGHTS)),
                                centred(label(text("class.extraction.asked", now), "message")),
                                context.exhibit(extraction.secret(), 14.5, text("class.extraction.secret", WEIGHTS))),
                        text("class.extraction.moral"))));
    }
}
