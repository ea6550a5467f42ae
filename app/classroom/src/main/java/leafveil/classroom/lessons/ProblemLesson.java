package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.List;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.course.Texts;
import leafveil.classroom.drawing.Bars;
import leafveil.classroom.drawing.Colour;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.trace.ProtocolTrace;
import leafveil.classroom.trace.TraceStep;
import leafveil.images.Picture;
import leafveil.protocol.api.channel.ProtocolStep;

/** Two secrets, two bad ways to a diagnosis, and a first look at the good one. */
final class ProblemLesson extends Lesson {
    private final Materials materials;

    ProblemLesson(Materials materials) {
        super("problem");
        this.materials = materials;
    }

    @Override
    protected void write(Script script) {
        script.show("secrets", () -> slide(secrets(), "secrets"));
        script.detail("photo", this::sendThePhoto);
        script.detail("model", this::sendTheModel);
        script.predict(() -> slide(secrets(), "ask"), this::privateRun);
        script.show("network", this::network);
        script.check(this::network);
    }

    private Drawing secrets() throws IOException {
        Drawing drawing = Figures.sides();
        leaf(drawing, Party.FARMER);
        weights(drawing, Party.COMPANY);
        Figures.unknown(drawing.beat(1), Rect.around(Party.BOTH.x, 236, 90, 90));
        return drawing;
    }

    private Slide sendThePhoto() throws IOException {
        Drawing drawing = Figures.sides();
        leaf(drawing, Party.FARMER);
        leaf(drawing.from(-Party.APART, 0), Party.COMPANY);
        leak(drawing, Party.FARMER, text("photo.sent"));
        return slide(drawing, "photo");
    }

    private Slide sendTheModel() throws IOException {
        Drawing drawing = Figures.sides();
        weights(drawing, Party.COMPANY);
        weights(drawing.from(Party.APART, 0), Party.FARMER);
        leak(drawing, Party.COMPANY, text("model.sent"));
        return slide(drawing, "model");
    }

    private Slide privateRun() throws IOException {
        ProtocolTrace.Result run = materials.run.get();
        String answer = Figures.answer(run.diagnosis());
        Drawing drawing = Figures.sides();
        leaf(drawing, Party.FARMER);
        Picture received = run.first(ProtocolStep.APPLY_WEIGHTS)
                .holdings()
                .company()
                .getFirst()
                .picture();
        Figures.message(drawing, 170, Party.FARMER, text("noise"));
        Figures.exhibit(drawing.from(-Party.APART, 0), Party.COMPANY, received, text("received"));
        Figures.message(drawing.beat(1), 300, Party.COMPANY, text("answer"));
        drawing.beat(2).named("answer").within(300).in(Ink.FARMER).text(Party.BOTH.x, 360, Type.TITLE, answer);
        return slide(drawing, "outcome", answer);
    }

    /** The tensors of the real run, with the two kinds of work between them. */
    private Slide network() throws IOException {
        ProtocolTrace.Result run = materials.run.get();
        List<TraceStep> stages = run.activations();
        var drawing = new Drawing();
        double side = 236;
        Picture input = run.first(ProtocolStep.APPLY_WEIGHTS)
                .holdings()
                .sum()
                .getFirst()
                .picture();
        Figures.exhibit(drawing, 122, 180, side, input, text("input"));
        for (int i = 0; i < 2; i++) {
            Drawing next = drawing.beat(i + 1);
            double x = 122 + 372 * (i + 1);
            next.in(Colour.Fixed.WHITE)
                    .tile(Rect.around(x - 186, 112, 110, 54), Ink.WEIGHTS, Ink.NONE, Type.STRONG, text("sums"));
            next.muted().arrow(x - 244, 180, x - 128, 180);
            next.in(Colour.Fixed.WHITE)
                    .tile(Rect.around(x - 186, 248, 110, 54), Ink.CIRCUITS, Ink.NONE, Type.STRONG, text("relu"));
            Figures.exhibit(
                    next.from(-372, 0),
                    x,
                    180,
                    side,
                    stages.get(i).holdings().sum().getFirst().picture(),
                    text("stage", i + 1, stages.size()));
        }
        Drawing last = drawing.beat(3);
        last.muted().arrow(994, 180, 1050, 180);
        last.muted().text(1020, 150, Type.TITLE, "…");
        last.within(140).in(Ink.FARMER).text(1128, 180, Type.STRONG, Figures.answer(run.diagnosis()));
        Bars.legend(last, 150, 420, Ink.WEIGHTS, text("sums.need"));
        Bars.legend(last, 640, 420, Ink.CIRCUITS, text("relu.need"));
        return slide(drawing, "network", stages.size());
    }

    private static void leak(Drawing drawing, Party sender, String what) {
        Figures.message(drawing, 236, sender, what);
        Figures.verdict(drawing.beat(1), Party.BOTH.x, 320, 90, false);
    }

    private void leaf(Drawing drawing, Party holder) throws IOException {
        Figures.exhibit(
                drawing,
                holder,
                materials.leaf.get().shown(),
                materials.leaf.get().caption());
    }

    private void weights(Drawing drawing, Party holder) throws IOException {
        Figures.exhibit(drawing, holder, materials.weights.get(), Texts.text("exhibit.WEIGHTS"));
    }
}
