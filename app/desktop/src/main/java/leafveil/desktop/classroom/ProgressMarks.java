package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.List;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import leafveil.classroom.course.Step;
import leafveil.classroom.lessons.Course;
import leafveil.classroom.lessons.Topic;

/** A mark for each step of the lesson plan, grouped by lesson. A click jumps to its step. */
final class ProgressMarks extends HBox {
    private final Course course;
    private final Runnable moved;

    ProgressMarks(Course course, Runnable moved) {
        this.course = course;
        this.moved = moved;
        getStyleClass().add("progress-marks");
    }

    void update() {
        getChildren().clear();
        for (Topic topic : course.plan().topics()) {
            if (topic == course.topic()) {
                List<Step> steps = course.steps(topic);
                for (int place = 0; place < steps.size(); place++) {
                    add(topic, place, steps.get(place).title(), "step", place <= course.place());
                }
            } else {
                add(topic, 0, topic.title(), "lesson", topic.compareTo(course.topic()) < 0);
            }
        }
    }

    private void add(Topic topic, int place, String title, String kind, boolean reached) {
        Region mark = grown(styled(new Region(), "progress-mark", kind, reached ? "reached" : "ahead"));
        Tooltip.install(mark, new Tooltip(title));
        mark.setOnMouseClicked(_ -> {
            course.open(topic, place);
            moved.run();
        });
        getChildren().add(mark);
    }
}
