package leafveil.classroom.lessons;

import java.io.IOException;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.primitives.SharedProduct;

/** DELPHI's linear layer on one number: encryption ahead of time, and only a mask once the photo is there. */
final class WeightsLesson extends Lesson {
    private static final double UPPER = 150;
    private static final double MIDDLE = 285;
    private static final double LOWER = 420;

    private final Lazy<SharedProduct> product = Lazy.of(() -> SharedProduct.of(3, 5));

    WeightsLesson() {
        super("weights");
    }

    @Override
    protected void write(Script script) {
        script.show("offline", this::offline);
        script.predict(() -> online(false), () -> online(true));
        script.check(() -> online(true));
    }

    private Drawing held(SharedProduct run) {
        Drawing drawing = Figures.sides();
        Party.FARMER.value(drawing, 120, UPPER, text("r"), run.mask());
        Party.COMPANY.value(drawing, 880, UPPER, text("w"), run.weight());
        Party.COMPANY.value(drawing, 1080, UPPER, text("s"), run.blind());
        Party.FARMER.value(drawing.beat(3), Party.FARMER.x, LOWER, text("farmer"), run.farmerShare());
        return drawing;
    }

    private Slide offline() throws IOException {
        SharedProduct run = product.get();
        Drawing drawing = held(run);
        Figures.message(drawing.beat(1), 230, Party.FARMER, text("query"));
        Figures.locked(drawing.beat(1).from(-Party.APART, -UPPER / 2), Party.COMPANY.x, MIDDLE, "r");
        Figures.message(drawing.beat(2), 340, Party.COMPANY, text("reply"));
        Figures.locked(drawing.beat(2).from(Party.APART, 0), Party.FARMER.x, MIDDLE, text("farmer"));
        return slide(drawing, "offline", run.weight(), run.mask(), run.blind(), run.farmerShare());
    }

    private Slide online(boolean added) throws IOException {
        SharedProduct run = product.get();
        Drawing drawing = held(run);
        Party.FARMER.value(drawing, 320, UPPER, text("x"), run.input());
        Figures.message(drawing.beat(1), MIDDLE, Party.FARMER, text("plain"));
        Party.COMPANY.value(
                drawing.beat(1).from(-660, UPPER - MIDDLE), Party.COMPANY.x, MIDDLE, text("masked"), run.masked());
        Party.COMPANY.value(drawing.beat(2), Party.COMPANY.x, LOWER, text("company"), run.companyShare());
        drawing.beat(3).in(Ink.BOTH).arrow(310, LOWER, 510, LOWER);
        drawing.beat(3).in(Ink.BOTH).arrow(890, LOWER, 690, LOWER);
        if (!added) {
            Figures.unknown(drawing.beat(3), Rect.around(Party.BOTH.x, LOWER, 160, 66));
            return slide(drawing, "online", run.input(), run.masked(), run.companyShare());
        }
        Party.BOTH.value(drawing, Party.BOTH.x, LOWER, text("sum"), run.sum());
        int total = run.farmerShare() + run.companyShare();
        return slide(
                drawing,
                total == run.sum() ? "stays" : "wraps",
                run.farmerShare(),
                run.companyShare(),
                run.sum(),
                total);
    }
}
