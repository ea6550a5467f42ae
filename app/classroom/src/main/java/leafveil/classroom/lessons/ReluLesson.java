package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.List;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Numbers;
import leafveil.classroom.drawing.Plot;
import leafveil.classroom.drawing.Point;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.primitives.GarblingDemo;
import leafveil.classroom.primitives.GarblingDemo.Port;
import leafveil.common.wording.Formats;
import leafveil.crypto.Bits;

/** A whole garbled ReLU, on a sum that is narrow enough to see. Each value is read from the labels of a real run. */
final class ReluLesson extends Lesson {
    private static final int BITS = GarblingDemo.RELU.inputBits();
    private static final int RING = 1 << BITS;
    private static final int SHIFT = GarblingDemo.RELU.shift();
    private static final int KEPT = GarblingDemo.RELU.outputBits();
    private static final int HIGHEST = (1 << KEPT) - 1;
    private static final Plot PLOT =
            new Plot(new Rect(860, 90, 325, 290), new Point(-RING / 2.0, 0), new Point(RING / 2.0, HIGHEST + 3));

    /** How much of the circuit shows. */
    private enum Phase {
        ADDED,
        CLAMPED,
        /** With the top of its curve, which would give the prediction away. */
        WHOLE,
        /** As the farmer sees it. */
        HIDDEN
    }

    private final Lazy<GarblingDemo> demo = Lazy.of(GarblingDemo::new);
    private final Lazy<GarblingDemo.Run> positive = Lazy.of(() -> demo.get().relu(100));
    private final Lazy<GarblingDemo.Run> large = Lazy.of(() -> demo.get().relu(400));

    ReluLesson() {
        super("relu");
    }

    @Override
    protected void write(Script script) {
        script.show("add", () -> slide(draw(positive.get(), Phase.ADDED), "add", equation(positive.get()), RING));
        script.show("keep", () -> done(positive.get(), Phase.CLAMPED));
        script.show("negative", () -> done(demo.get().relu(-100), Phase.CLAMPED));
        script.predict(this::ask, () -> done(large.get(), Phase.WHOLE));
        script.explore(
                "sum",
                200,
                sum -> done(demo.get().relu(sum), Phase.WHOLE)
                        .with(Dial.slider(text("sum"), -RING / 2, RING / 2 - 1, sum)));
        script.detail("hidden", this::hidden);
        script.check(this::hidden);
    }

    private Slide hidden() throws IOException {
        GarblingDemo.Run run = positive.get();
        return slide(draw(run, Phase.HIDDEN), "hidden", run.andGates(), Formats.size(run.bytes()));
    }

    private Slide ask() throws IOException {
        Drawing drawing = draw(large.get(), Phase.ADDED);
        Figures.unknown(drawing.beat(3), Rect.around(x(4.5), 380, 554, 180));
        return slide(drawing, "ask", sumOf(large.get()), 1 << SHIFT, sumOf(large.get()) >> SHIFT, KEPT);
    }

    private Slide done(GarblingDemo.Run run, Phase phase) {
        String caption = run.value(Port.OUT_OF_RANGE) == 0 ? "inside" : sumOf(run) < 0 ? "below" : "above";
        return slide(draw(run, phase), caption, sumOf(run), run.output(), SHIFT, 1 << SHIFT, KEPT, run.value(Port.SUM));
    }

    private String equation(GarblingDemo.Run run) {
        int total = run.value(Port.FARMER) + run.value(Port.COMPANY);
        return text(
                total < RING ? "stays" : "wraps",
                run.value(Port.FARMER),
                run.value(Port.COMPANY),
                total,
                run.value(Port.SUM));
    }

    private static int sumOf(GarblingDemo.Run run) {
        return (int) Bits.signExtend(run.value(Port.SUM), BITS);
    }

    private Drawing draw(GarblingDemo.Run run, Phase phase) {
        var drawing = new Drawing();
        boolean open = phase != Phase.HIDDEN;
        PLOT.axes(drawing, List.of(-400, 0, 400), List.of(HIGHEST));
        drawing.in(Ink.CIRCUITS)
                .line(4, List.of(PLOT.at(PLOT.low().x(), 0), PLOT.at(0, 0), PLOT.at(HIGHEST << SHIFT, HIGHEST)));
        if (phase.compareTo(Phase.WHOLE) >= 0) {
            drawing.beat(3)
                    .in(Ink.CIRCUITS)
                    .line(
                            4,
                            List.of(
                                    PLOT.at(HIGHEST << SHIFT, HIGHEST),
                                    PLOT.at(PLOT.high().x(), HIGHEST)));
        }
        drawing.text(PLOT.bounds().x(), 50, Type.BODY, text("curve"));

        row(drawing, 26, text("farmer"), open ? Numbers.of(run.value(Port.FARMER)) : "", run.wires(Port.FARMER), 0);
        row(drawing, 76, text("company"), open ? Numbers.of(run.value(Port.COMPANY)) : "", run.wires(Port.COMPANY), 0);
        drawing.muted().arrow(x(4.5), 100, x(4.5), 124);
        block(drawing.beat(1).named("adder"), span(BITS - 1, 0, 146), open ? equation(run) : text("adder"));
        drawing.beat(1).muted().arrow(x(4.5), 168, x(4.5), 192);
        row(drawing.beat(2).from(0, -70), 216, text("sum"), open ? Numbers.of(sumOf(run)) : "", run.wires(Port.SUM), 0);
        drawing.beat(2).muted().text(x(BITS - 1), 252, Type.SMALL, text("sign"));
        if (phase != Phase.ADDED) {
            clamp(drawing, run, open);
        }
        return drawing;
    }

    private void clamp(Drawing drawing, GarblingDemo.Run run, boolean open) {
        double high = x(BITS - 1.5);
        double kept = x(SHIFT + (KEPT - 1) / 2.0);
        boolean outOfRange = run.value(Port.OUT_OF_RANGE) == 1;
        drawing.muted().text(x((SHIFT - 1) / 2.0), 252, Type.SMALL, text("dropped"));
        bracket(drawing, span(BITS - 1, SHIFT + KEPT, 268), 288);
        block(drawing, span(BITS - 1, SHIFT + KEPT, 310), "OR");
        drawing.beat(1).muted().arrow(high, 332, high, 350);
        row(
                drawing.beat(1).from(0, -62),
                372,
                text("range"),
                open ? list("range.answers").get(outOfRange ? 1 : 0) : "",
                run.wires(Port.OUT_OF_RANGE),
                BITS - 1.5);
        drawing.beat(1).muted().arrow(high + 30, 372, x(SHIFT + KEPT - 1) - 28, 372);
        bracket(drawing, span(SHIFT + KEPT - 1, SHIFT, 250), 350);
        String choice =
                !open ? "select" : !outOfRange ? "select.inside" : sumOf(run) < 0 ? "select.below" : "select.above";
        block(drawing.beat(2), span(SHIFT + KEPT - 1, SHIFT, 372), text(choice));
        drawing.beat(2).muted().arrow(kept, 394, kept, 426);
        row(
                drawing.beat(3).from(0, -80),
                450,
                text("output"),
                open ? Numbers.of(run.output()) : "",
                run.wires(Port.OUTPUT),
                SHIFT);
        if (open) {
            drawing.beat(3).disc(PLOT.at(sumOf(run), run.output()), 11, Ink.TEXT, Ink.PAPER);
        }
    }

    /** A value's wires, with the lowest at a column. Without its number, they show their tags in place of their bits. */
    private static void row(
            Drawing drawing, double y, String name, String number, List<GarblingDemo.Wire> wires, double lowest) {
        drawing.left().text(0, y, Type.BODY, name);
        drawing.right().named(name).text(250, y, Type.TITLE, number);
        for (int bit = 0; bit < wires.size(); bit++) {
            GarblingDemo.Wire wire = wires.get(bit);
            Rect bounds = Rect.around(x(lowest + bit), y, 50, 42);
            Drawing tile = drawing.named(name + " bits");
            if (number.isEmpty()) {
                tile.in(Colour.Fixed.BLACK)
                        .tile(
                                bounds,
                                LabelChips.colourOf(wire.held()),
                                Ink.NONE,
                                Type.HEX,
                                wire.held().tag());
            } else if (wire.value() == 1) {
                tile.in(Ink.PAPER).tile(bounds, Ink.TEXT, Ink.NONE, Type.TAG, "1");
            } else {
                tile.muted().tile(bounds, Ink.PAPER, Ink.MUTED, Type.TAG, "0");
            }
        }
    }

    private static void block(Drawing drawing, Rect bounds, String words) {
        drawing.in(Colour.Fixed.WHITE).tile(bounds, Ink.CIRCUITS, Ink.NONE, Type.STRONG, words);
    }

    /** Gathers some bits into one arrow. */
    private static void bracket(Drawing drawing, Rect span, double to) {
        drawing.muted()
                .line(
                        2,
                        List.of(
                                new Point(span.left(), span.y() - 8),
                                new Point(span.left(), span.y()),
                                new Point(span.right(), span.y()),
                                new Point(span.right(), span.y() - 8)));
        drawing.muted().arrow(span.x(), span.y(), span.x(), to);
    }

    private static Rect span(int highBit, int lowBit, double y) {
        return Rect.around(x((highBit + lowBit) / 2.0), y, x(lowBit) - x(highBit) + 50, 42);
    }

    private static double x(double bit) {
        return 800 - 56 * bit;
    }
}
