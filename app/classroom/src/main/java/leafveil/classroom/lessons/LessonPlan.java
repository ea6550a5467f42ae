package leafveil.classroom.lessons;

import java.util.List;
import java.util.stream.Stream;
import leafveil.classroom.course.Step;

/** A way through the lessons. Its minutes are a teacher's budget, not a measurement. */
public enum LessonPlan {
    /** The essential steps, up to the whole run, and the recap. */
    SHORT,
    FULL;

    public int minutesOf(Topic topic) {
        return this == SHORT ? topic.shortMinutes : topic.fullMinutes;
    }

    public int minutes() {
        return topics().stream().mapToInt(this::minutesOf).sum();
    }

    public List<Topic> topics() {
        return Stream.of(Topic.values()).filter(topic -> minutesOf(topic) > 0).toList();
    }

    public boolean has(Step step) {
        return this == FULL || step.essential();
    }
}
