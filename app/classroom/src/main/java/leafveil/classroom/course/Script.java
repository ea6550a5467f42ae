package leafveil.classroom.course;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** Collects a lesson's steps, in order. The short lesson plan leaves out details, dials and checks. */
public final class Script {
    private final String lesson;
    private final List<Step> steps = new ArrayList<>();

    Script(String lesson) {
        this.lesson = lesson;
    }

    public void show(String name, IOSupplier<Slide> slide) {
        add(name, Step.Kind.WATCH, true, 0, _ -> slide.get());
    }

    public void detail(String name, IOSupplier<Slide> slide) {
        add(name, Step.Kind.WATCH, false, 0, _ -> slide.get());
    }

    /** A step with a dial. */
    public void explore(String name, int start, IOFunction<Integer, Slide> slides) {
        add(name, Step.Kind.EXPLORE, false, start, slides);
    }

    /** Two steps: the question before the experiment's outcome shows, and then that outcome. */
    public void predict(IOSupplier<Slide> before, IOSupplier<Slide> outcome) {
        ask(Question.Kind.PREDICT, "predict", before, outcome);
    }

    /** Two steps, on the picture of an earlier one: a question on what was learned, and its answer. */
    public void check(IOSupplier<Slide> earlier) {
        IOSupplier<Slide> picture = Lazy.of(() -> new Slide(earlier.get().drawing(), ""));
        ask(Question.Kind.CHECK, "check", picture, picture);
    }

    List<Step> steps() {
        return List.copyOf(steps);
    }

    private void ask(Question.Kind kind, String name, IOSupplier<Slide> before, IOSupplier<Slide> after) {
        Question question = Question.of(kind, lesson + "." + name);
        boolean essential = kind == Question.Kind.PREDICT;
        steps.add(new Step(name, Step.Kind.ASK, question.prompt(), question, essential, 0, _ -> before.get()));
        steps.add(new Step(name + "ed", Step.Kind.ANSWER, question.prompt(), question, essential, 0, _ -> {
            Slide outcome = after.get();
            return new Slide(outcome.drawing(), (question.why() + " " + outcome.caption()).strip());
        }));
    }

    private void add(String name, Step.Kind kind, boolean essential, int start, IOFunction<Integer, Slide> slides) {
        steps.add(new Step(name, kind, Texts.text(lesson + "." + name + ".title"), null, essential, start, slides));
    }
}
