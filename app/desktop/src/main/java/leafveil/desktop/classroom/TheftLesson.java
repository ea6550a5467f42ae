package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.label;

import java.util.List;
import javafx.beans.property.IntegerProperty;
import leafveil.classroom.WeightTheft;

/** What a client learns from too many answers. */
final class TheftLesson extends Lesson {
    private static final int WEIGHTS = WeightTheft.SIDE * WeightTheft.SIDE;

    TheftLesson(Room room) {
        super(room);
        IntegerProperty answers = dial("class.theft.answers", 0, WEIGHTS + 1, List.of(1, 65, 161, WEIGHTS + 1));
        run(
                () -> WeightTheft.of(room.leaf().call()),
                theft -> answers.subscribe(now -> show(
                        sides(
                                room.exhibit(
                                        theft.knownAfter(now.intValue()),
                                        14.5,
                                        text("class.theft.known", theft.rightAfter(now.intValue()), WEIGHTS)),
                                centred(label(text("class.theft.asked", now), "message")),
                                room.exhibit(theft.secret(), 14.5, text("class.theft.secret", WEIGHTS))),
                        text("class.theft.moral"))));
    }
}
