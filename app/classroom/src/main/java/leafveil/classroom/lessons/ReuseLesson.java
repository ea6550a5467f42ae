package leafveil.classroom.lessons;

import java.io.IOException;
import leafveil.classroom.attacks.MaskReuse;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.common.wording.Formats;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;

/** What a server learns from one mask on two photos. */
final class ReuseLesson extends Lesson {
    private static final int SIDE = 192;

    private final Lazy<MaskReuse> fresh;
    private final Lazy<MaskReuse> reused;

    ReuseLesson(Materials materials) {
        super("reuse");
        fresh = Lazy.of(() -> MaskReuse.of(materials.leaf.get().shown(), secondLeaf(), false));
        reused = Lazy.of(() -> MaskReuse.of(materials.leaf.get().shown(), secondLeaf(), true));
    }

    @Override
    protected void write(Script script) {
        script.show("fresh", () -> subtracted(fresh.get(), "fresh"));
        script.predict(this::ask, () -> subtracted(reused.get(), "reused"));
        script.check(() -> subtracted(reused.get(), "reused"));
    }

    private Slide ask() throws IOException {
        Drawing drawing = sent(reused.get(), "reused");
        Figures.unknown(drawing.beat(1), Rect.around(1015, 236, 330, 330));
        return slide(drawing, "ask");
    }

    private Slide subtracted(MaskReuse run, String masks) {
        Drawing drawing = sent(run, masks);
        Figures.exhibit(drawing.beat(1).from(-300, 0), 1015, 236, 330, run.difference(), text("difference"));
        return slide(drawing, masks, Formats.percent(run.leaked()));
    }

    private Drawing sent(MaskReuse run, String masks) {
        var drawing = new Drawing();
        Party.FARMER.panel(drawing, new Rect(2, 2, 280, 476));
        Party.COMPANY.panel(drawing, new Rect(530, 2, 668, 476));
        for (int i = 0; i < 2; i++) {
            double y = 152 + 216 * i;
            drawing.image(142, y, 190, run.photos().get(i));
            drawing.in(Ink.FARMER).arrow(296, y, 518, y);
            drawing.text(405, y - 24, Type.STRONG, list(masks + ".masks").get(i));
            drawing.from(-520, 0).image(662, y, 190, run.received().get(i));
        }
        drawing.text(662, 258, Type.TITLE, "−");
        drawing.text(805, 258, Type.FIGURE, "=");
        return drawing;
    }

    /** On its side, so that the two outlines differ. */
    private static Picture secondLeaf() {
        Picture leaf = DrawnLeaf.LEAF_MOLD.draw(SIDE);
        return Picture.paint(SIDE, SIDE, (x, y) -> leaf.colourAt(y, x));
    }
}
