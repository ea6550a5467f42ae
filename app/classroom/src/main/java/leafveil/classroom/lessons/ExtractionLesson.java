package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.function.IntUnaryOperator;
import leafveil.classroom.attacks.ModelExtraction;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.session.TensorImages;
import leafveil.images.Picture;

/** Model extraction: what a client learns from many honest answers. */
final class ExtractionLesson extends Lesson {
    private static final int ALL = ModelExtraction.WEIGHTS + 1;
    private static final int UNKNOWN = 0x8C959F;
    private static final int LIT = 0xFFD43B;

    private final Lazy<ModelExtraction> extraction = Lazy.of(ModelExtraction::run);

    ExtractionLesson() {
        super("extraction");
    }

    @Override
    protected void write(Script script) {
        script.show("black", () -> after(1));
        script.show("pixel", () -> after(2));
        script.predict(() -> after(ALL / 3), () -> after(ALL));
        script.explore(
                "answers", ALL / 2, answers -> after(answers).with(Dial.slider(text("answers"), 1, ALL, answers)));
        script.check(() -> after(ALL));
    }

    private Slide after(int answers) throws IOException {
        ModelExtraction run = extraction.get();
        int score = run.scores().get(answers - 1);
        int[] input = ModelExtraction.input(answers - 1);
        Drawing drawing = Figures.sides();
        Figures.exhibit(
                drawing,
                Party.COMPANY,
                weights(ModelExtraction.WEIGHTS, run.weights()::get),
                text("secret", ModelExtraction.WEIGHTS));
        Figures.message(drawing, 60, Party.FARMER, text("question", answers));
        drawing.from(-200, 0)
                .image(Party.BOTH.x, 190, 200, TensorImages.ofColours(ModelExtraction.SIDE, i -> LIT * input[i]));
        Figures.message(drawing.beat(1), 380, Party.COMPANY, text("score", score));
        Figures.exhibit(
                drawing.beat(2),
                Party.FARMER,
                weights(answers - 1, run::recovered),
                text("known", run.rightAfter(answers), ModelExtraction.WEIGHTS));
        return answers == 1
                ? slide(drawing, "black", score)
                : slide(drawing, "pixel", answers - 1, score, run.scores().getFirst(), run.recovered(answers - 2));
    }

    private static Picture weights(int known, IntUnaryOperator weight) {
        return TensorImages.ofColours(
                ModelExtraction.SIDE,
                i -> i < known
                        ? TensorImages.signed((double) weight.applyAsInt(i) / ModelExtraction.LARGEST)
                        : UNKNOWN);
    }
}
