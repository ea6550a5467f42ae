package leafveil.classroom.lessons;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import leafveil.classroom.course.Step;

/** A place in a lesson plan. Moving never waits for an experiment, so no step is skipped. For one thread. */
public final class Course {
    private final Map<Topic, List<Step>> lessons = new EnumMap<>(Topic.class);
    private LessonPlan plan = LessonPlan.FULL;
    private Topic topic = Topic.PROBLEM;

    /** Among all the lesson's steps, whatever the plan. */
    private int index;

    public Course(Materials materials) {
        use(materials);
    }

    /** Keeps the place, and forgets what has run. */
    public void use(Materials materials) {
        for (Topic each : Topic.values()) {
            lessons.put(each, each.steps(materials));
        }
    }

    public LessonPlan plan() {
        return plan;
    }

    public Topic topic() {
        return topic;
    }

    public Step step() {
        return all(topic).get(index);
    }

    /** A lesson's steps in the plan. */
    public List<Step> steps(Topic lesson) {
        return all(lesson).stream().filter(plan::has).toList();
    }

    /** Among {@link #steps}. */
    public int place() {
        return steps(topic).indexOf(step());
    }

    /** The next step of this lesson. */
    public Optional<Step> upcoming() {
        return steps(topic).stream().skip(place() + 1L).findFirst();
    }

    /** Stays at this step, or goes to the nearest that the other plan has. */
    public void follow(LessonPlan other) {
        plan = other;
        if (plan.topics().contains(topic)) {
            open(topic, (int) Math.max(
                    0, all(topic).stream().limit(index + 1L).filter(plan::has).count() - 1));
        } else {
            open(Topic.RECAP, 0);
        }
    }

    public void open(Topic lesson, int place) {
        topic = lesson;
        index = all(lesson).indexOf(steps(lesson).get(place));
    }

    public boolean isAtStart() {
        return topic == plan.topics().getFirst() && place() == 0;
    }

    public boolean isAtEnd() {
        return topic == plan.topics().getLast() && upcoming().isEmpty();
    }

    public void next() {
        if (upcoming().isPresent()) {
            open(topic, place() + 1);
        } else if (!isAtEnd()) {
            open(neighbour(1), 0);
        }
    }

    public void back() {
        if (place() > 0) {
            open(topic, place() - 1);
        } else if (!isAtStart()) {
            open(neighbour(-1), steps(neighbour(-1)).size() - 1);
        }
    }

    private Topic neighbour(int direction) {
        return plan.topics().get(plan.topics().indexOf(topic) + direction);
    }

    private List<Step> all(Topic lesson) {
        return Objects.requireNonNull(lessons.get(lesson));
    }
}
