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
import leafveil.classroom.drawing.LayeredLayout;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.fusion.StageGraph;

/** Each stage of a Sphynx and of a Seesaw model, as trained and as fused. */
final class FusionLesson extends Lesson {
    private final Lazy<List<StageGraph>> stages = Lazy.of(StageGraph::shipped);

    FusionLesson() {
        super("fusion");
    }

    @Override
    protected void write(Script script) {
        script.predict(() -> stage(0, false), () -> stage(0, true));
        script.explore(
                "stage",
                2,
                nth -> stage(nth - 1, true)
                        .with(Dial.slider(text("stage"), 1, stages.get().size(), nth)));
        script.check(() -> stage(0, true));
    }

    private Slide stage(int index, boolean fused) throws IOException {
        StageGraph stage = stages.get().get(index);
        var drawing = new Drawing();
        drawing.box(new Rect(2, 2, 826, 476), Ink.NONE, Ink.RULE);
        drawing.left().text(20, 28, Type.STRONG, text("before", stage.model(), stage.stage()));
        graph(drawing.named("before"), stage.before(), new Rect(6, 56, 818, 412));
        if (!fused) {
            Figures.unknown(drawing, new Rect(850, 2, 348, 476));
            return slide(drawing, "ask", linearBoxes(stage.before()));
        }
        drawing.box(new Rect(850, 2, 348, 476), Ink.NONE, Ink.RULE);
        drawing.left().text(868, 28, Type.STRONG, text("after"));
        graph(drawing.named("after").from(-400, 0), stage.after(), new Rect(854, 56, 340, 412));
        return slide(drawing, "fused", linearBoxes(stage.before()), linearBoxes(stage.after()), stage.relus());
    }

    private void graph(Drawing drawing, List<StageGraph.Box> boxes, Rect bounds) {
        var layout =
                new LayeredLayout(boxes.stream().map(StageGraph.Box::inputs).toList(), bounds);
        layout.edges().forEach(edge -> drawing.muted().line(2, edge));
        for (int i = 0; i < boxes.size(); i++) {
            StageGraph.Box box = boxes.get(i);
            Ink fill = switch (box.kind()) {
                case CONVOLUTION, POOL -> Ink.WEIGHTS;
                case RELU -> Ink.CIRCUITS;
                case SOURCE, SUM, JOIN -> Ink.SHADE;
            };
            drawing.in(fill == Ink.SHADE ? Ink.TEXT : Colour.Fixed.WHITE)
                    .tile(
                            layout.node(i),
                            fill,
                            fill == Ink.SHADE ? Ink.MUTED : Ink.NONE,
                            Type.SMALL,
                            text("box." + box.kind().name(), box.size()));
        }
    }

    private static long linearBoxes(List<StageGraph.Box> boxes) {
        return boxes.stream()
                .filter(box -> box.kind() == StageGraph.Kind.CONVOLUTION || box.kind() == StageGraph.Kind.POOL)
                .count();
    }
}
