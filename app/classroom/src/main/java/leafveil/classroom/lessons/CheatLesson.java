package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import leafveil.classroom.attacks.ShiftedShare;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Numbers;
import leafveil.classroom.drawing.Point;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.models.weights.Model;
import leafveil.protocol.delphi.circuits.Backend;

/** A client shifts one of its shares: a real attack on an unchecked server, and the real check that stops it. */
final class CheatLesson extends Lesson {
    private static final int HIDDEN = ShiftedShare.HIDDEN_VALUES;

    private final Lazy<Model> toy = Lazy.of(ShiftedShare::toy);
    private final Lazy<ShiftedShare> honest = Lazy.of(() -> ShiftedShare.run(toy.get(), Backend.OT, 0, 0));
    private final Lazy<ShiftedShare> first = Lazy.of(() -> ShiftedShare.run(toy.get(), Backend.OT, 0, 1));
    private final Lazy<ShiftedShare> passed = Lazy.of(() -> ShiftedShare.run(toy.get(), Backend.GC, 0, 0));

    CheatLesson() {
        super("cheat");
    }

    @Override
    protected void write(Script script) {
        script.show("honest", () -> slide(answered(honest.get(), Backend.OT, 0), "honest", scoreOf(honest.get())));
        script.predict(this::ask, () -> outcome(first.get(), Backend.OT, 0));
        script.explore("steal", 1, hidden -> attack(Backend.OT, hidden));
        script.show("passed", () -> slide(answered(passed.get(), Backend.GC, 0), "passed", scoreOf(passed.get())));
        script.explore("caught", 0, hidden -> attack(Backend.GC, hidden));
        script.check(() -> attack(Backend.GC, 0));
    }

    private Slide ask() throws IOException {
        Drawing drawing = sent(first.get(), Backend.OT, 0);
        Figures.unknown(drawing.beat(2), Rect.around(320, 300, 160, 66));
        return slide(drawing, "ask", first.get().honestShare(), first.get().sent());
    }

    private Slide attack(Backend backend, int hidden) throws IOException {
        List<String> shares =
                IntStream.rangeClosed(1, HIDDEN).mapToObj(i -> "h" + i).toList();
        return outcome(ShiftedShare.run(toy.get(), backend, hidden, 1), backend, hidden)
                .with(Dial.of(text("shift"), shares, hidden));
    }

    private Slide outcome(ShiftedShare run, Backend backend, int hidden) throws IOException {
        Drawing drawing = answered(run, backend, hidden);
        if (run.score() == null) {
            return slide(drawing, "caught", hidden + 1);
        }
        int stolen = scoreOf(run) - scoreOf(honest.get());
        drawing.beat(3)
                .named("stolen")
                .in(Ink.BAD)
                .tile(
                        Rect.around(Party.FARMER.x, 410, 360, 66),
                        Ink.PAPER,
                        Ink.BAD,
                        Type.TITLE,
                        text("stolen", hidden + 1, stolen));
        return slide(drawing, "steal", scoreOf(run), scoreOf(honest.get()), stolen, hidden + 1);
    }

    private Drawing answered(ShiftedShare run, Backend backend, int hidden) throws IOException {
        Drawing drawing = sent(run, backend, hidden);
        Drawing reply = drawing.beat(2);
        if (backend == Backend.GC) {
            Figures.verdict(reply, Party.BOTH.x, 380, 80, run.score() != null);
            reply.text(Party.BOTH.x, 444, Type.STRONG, text(run.score() == null ? "failed" : "agreed"));
        }
        Figures.message(reply, 300, Party.COMPANY, text(run.score() == null ? "refusal" : "answer"));
        if (run.score() == null) {
            reply.named("refused")
                    .in(Ink.BAD)
                    .tile(Rect.around(320, 300, 160, 66), Ink.PAPER, Ink.BAD, Type.STRONG, text("none"));
        } else {
            Party.FARMER.value(reply.from(660, 0), 320, 300, text("score"), scoreOf(run));
        }
        return drawing;
    }

    private Drawing sent(ShiftedShare run, Backend backend, int hidden) throws IOException {
        Drawing drawing = Figures.sides();
        boolean shifted = run.sent() != run.honestShare();
        drawing.text(Party.FARMER.x, 100, Type.BODY, text("share", hidden + 1));
        drawing.named("share")
                .in(shifted ? Ink.BAD : Ink.TEXT)
                .tile(
                        Rect.around(Party.FARMER.x, 150, 360, 66),
                        Ink.PAPER,
                        shifted ? Ink.BAD : Ink.FARMER,
                        Type.FIGURE,
                        Numbers.of(run.honestShare()) + (shifted ? " + 1" : ""));
        Figures.message(drawing.beat(1), 150, Party.FARMER, Numbers.of(run.sent()));
        if (shifted) {
            Party.FARMER.value(drawing, 120, 300, text("before"), scoreOf(honest.get()));
        }
        boolean checks = backend == Backend.GC;
        drawing.right().in(checks ? Ink.GOOD : Ink.BAD).text(1180, 29, Type.STRONG, text(checks ? "checks" : "trusts"));
        network(drawing, shifted ? hidden : -1);
        return drawing;
    }

    /** The toy's last layer, with the weight of a shifted value picked out. */
    private void network(Drawing drawing, int shifted) throws IOException {
        var score = new Point(1135, 265);
        for (int i = 0; i < HIDDEN; i++) {
            var value = new Point(822, 115 + 100 * i);
            Ink ink = i == shifted ? Ink.BAD : Ink.COMPANY;
            drawing.in(ink).line(3, List.of(value, new Point(1010, value.y()), score));
            drawing.disc(value, 32, Ink.PAPER, ink);
            drawing.text(value.x(), value.y(), Type.STRONG, "h" + (i + 1));
            drawing.named("w" + (i + 1))
                    .tile(
                            Rect.around(940, value.y(), 110, 46),
                            Ink.PAPER,
                            ink,
                            Type.STRONG,
                            "× " + ShiftedShare.weightOf(toy.get(), i));
        }
        drawing.disc(score, 44, Ink.PAPER, Ink.COMPANY);
        drawing.text(score.x(), score.y(), Type.STRONG, text("score"));
    }

    private static int scoreOf(ShiftedShare run) {
        return Objects.requireNonNull(run.score());
    }
}
