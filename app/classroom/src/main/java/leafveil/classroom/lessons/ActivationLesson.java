package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.List;
import leafveil.classroom.costs.ActivationCost;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Bars;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Numbers;
import leafveil.classroom.drawing.Plot;
import leafveil.classroom.drawing.Point;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.QuantisedActivation;

/** Each activation as the integer model computes it, beside what each costs. */
final class ActivationLesson extends Lesson {
    private static final List<ActivationFunction> CURVES = List.of(ActivationFunction.values());

    private final Lazy<List<ActivationCost>> costs = Lazy.of(ActivationCost::ofEach);

    ActivationLesson() {
        super("activations");
    }

    @Override
    protected void write(Script script) {
        script.predict(this::ask, () -> priced(ActivationFunction.SIGMOID));
        script.explore(
                "curve",
                0,
                index -> priced(CURVES.get(index))
                        .with(Dial.of(
                                text("curve"),
                                CURVES.stream().map(curve -> text(curve.name())).toList(),
                                index)));
        script.check(() -> priced(ActivationFunction.SIGMOID));
    }

    private Slide ask() {
        Drawing drawing = plotted(ActivationFunction.SIGMOID);
        Figures.unknown(drawing, new Rect(680, 50, 510, 400));
        return slide(drawing, "ask", QuantisedActivation.SMOOTH_SEGMENTS);
    }

    private Slide priced(ActivationFunction curve) throws IOException {
        Drawing drawing = plotted(curve);
        ActivationCost own = costs.get().get(CURVES.indexOf(curve));
        drawing.left().text(800, 20, Type.STRONG, text("bytes"));
        Bars.draw(
                drawing,
                new Rect(800, 44, 395, 420),
                costs.get().stream()
                        .map(cost -> new Bars.Row(
                                text(cost.name()),
                                cost.garbledBytes(),
                                cost.equals(own) ? Ink.CIRCUITS : Ink.RULE,
                                Numbers.of(cost.garbledBytes())))
                        .toList());
        return slide(
                drawing,
                "figures",
                text(curve.name()),
                curve.reach(),
                curve.trained().error(curve::at, -curve.reach(), curve.reach()),
                own.garbledBytes(),
                own.sharedBytes());
    }

    private Drawing plotted(ActivationFunction curve) {
        int reach = (int) curve.reach();
        int top = (int) Math.round(curve.at(reach));
        var plot = new Plot(
                new Rect(30, 20, 590, 390), new Point(-reach, Math.min(0, curve.at(-reach))), new Point(reach, top));
        var drawing = new Drawing();
        plot.axes(drawing, List.of(-reach, reach), List.of(top));
        plot.curve(drawing.in(Ink.SKY), 9, curve::at);
        plot.curve(drawing.beat(1).in(Ink.CIRCUITS), 2.5, curve.trained()::at);
        Bars.legend(drawing, 120, 462, Ink.SKY, text("true"));
        Bars.legend(drawing, 320, 462, Ink.CIRCUITS, text("computed"));
        return drawing;
    }
}
