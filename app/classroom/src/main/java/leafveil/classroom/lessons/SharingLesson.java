package leafveil.classroom.lessons;

import java.io.IOException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Lazy;
import leafveil.classroom.course.Lesson;
import leafveil.classroom.course.Script;
import leafveil.classroom.course.Slide;
import leafveil.classroom.drawing.Colour;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Mark;
import leafveil.classroom.drawing.Numbers;
import leafveil.classroom.drawing.Point;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.primitives.PhotoShares;
import leafveil.classroom.primitives.PixelShares;
import leafveil.classroom.session.TensorImages;

/** One pixel, and then a whole photo, in two shares. */
final class SharingLesson extends Lesson {
    private static final int PIXEL = 90;
    private static final int WHITE = PixelShares.MODULUS - 1;
    private static final Point CLOCK = new Point(Party.BOTH.x, 250);
    private static final double CLOCK_RADIUS = 112;

    private final Materials materials;
    private final Lazy<PixelShares> shares = Lazy.of(() -> PixelShares.of(PIXEL));

    SharingLesson(Materials materials) {
        super("sharing");
        this.materials = materials;
    }

    @Override
    protected void write(Script script) {
        script.show("mask", () -> split(shares.get()));
        script.predict(() -> tallies(false), () -> tallies(true));
        script.explore(
                "pixel", 200, pixel -> split(PixelShares.of(pixel)).with(Dial.slider(text("x"), 0, WHITE, pixel)));
        script.show("photo", this::photo);
        script.check(() -> split(shares.get()));
    }

    private Slide split(PixelShares split) {
        Drawing drawing = Figures.sides();
        swatch(drawing, Party.FARMER.x - 105, text("x"), split.pixel());
        swatch(drawing.beat(1), Party.FARMER.x + 105, text("r"), split.mask());
        clock(drawing.beat(2), split);
        swatch(drawing.beat(3).from(-380, 0), Party.COMPANY.x, text("masked"), split.masked());
        return slide(
                drawing, split.mask() > split.pixel() ? "wraps" : "stays", split.pixel(), split.mask(), split.masked());
    }

    /** Arithmetic modulo 256, as a walk backwards around a dial. */
    private void clock(Drawing drawing, PixelShares split) {
        drawing.disc(CLOCK, CLOCK_RADIUS, Ink.NONE, Ink.MUTED);
        for (int value = 0; value < PixelShares.MODULUS; value += 64) {
            Point place = onClock(value, CLOCK_RADIUS - 34);
            drawing.muted().text(place.x(), place.y(), Type.SMALL, Numbers.of(value));
        }
        drawing.in(Ink.BOTH)
                .line(
                        7,
                        IntStream.rangeClosed(0, split.mask())
                                .mapToObj(back -> onClock(split.pixel() - back, CLOCK_RADIUS))
                                .toList());
        drawing.text(CLOCK.x(), CLOCK.y(), Type.TITLE, "− " + split.mask());
        drawing.disc(onClock(split.pixel(), CLOCK_RADIUS), 12, Ink.FARMER, Ink.PAPER);
        drawing.disc(onClock(split.masked(), CLOCK_RADIUS), 12, Ink.COMPANY, Ink.PAPER);
        drawing.muted().text(CLOCK.x(), 410, Type.BODY, text("clock"));
    }

    private static Point onClock(int value, double radius) {
        double angle = 2 * Math.PI * value / PixelShares.MODULUS;
        return new Point(CLOCK.x() + radius * Math.sin(angle), CLOCK.y() - radius * Math.cos(angle));
    }

    private Slide tallies(boolean counted) {
        var drawing = new Drawing();
        IntSummaryStatistics heights = new IntSummaryStatistics();
        for (int pixel : List.of(0, WHITE)) {
            double left = pixel == 0 ? 0 : 620;
            swatch(drawing, left + 90, text("x"), pixel);
            var chart = new Rect(left + 200, 110, 370, 280);
            drawing.text(chart.x(), 50, Type.BODY, text("tally"));
            drawing.muted().left().text(chart.left(), 412, Type.SMALL, "0");
            drawing.muted().right().text(chart.right(), 412, Type.SMALL, Numbers.of(WHITE));
            if (counted) {
                List<Integer> tally = PixelShares.of(pixel).tally();
                tally.forEach(heights::accept);
                histogram(drawing, chart, tally);
            } else {
                Figures.unknown(drawing, chart);
            }
        }
        return counted
                ? slide(drawing, "flat", PixelShares.SPLITS, heights.getMin(), heights.getMax())
                : slide(drawing, "ask", PixelShares.SPLITS);
    }

    private static void histogram(Drawing drawing, Rect chart, List<Integer> tally) {
        double pitch = chart.width() / tally.size();
        for (int i = 0; i < tally.size(); i++) {
            double height = 0.9 * chart.height() * tally.get(i) * tally.size() / PixelShares.SPLITS;
            drawing.named(tally.get(i).toString())
                    .entering(new Mark.Entrance.Grow(new Point(chart.left(), chart.bottom()), true))
                    .bar(new Rect(chart.left() + i * pitch, chart.bottom() - height, pitch - 3, height), Ink.COMPANY);
        }
    }

    private Slide photo() throws IOException {
        PhotoShares photo = PhotoShares.of(materials.leaf.get().shown());
        List<String> parts = list("photo.parts");
        var drawing = new Drawing();
        Figures.exhibit(drawing, 180, 215, 340, photo.mask(), parts.get(0));
        drawing.text(390, 215, Type.FIGURE, "+");
        Figures.exhibit(drawing, 600, 215, 340, photo.masked(), parts.get(1));
        drawing.beat(1).text(810, 215, Type.FIGURE, "=");
        Figures.exhibit(drawing.beat(2).from(-420, 0), 1020, 215, 340, photo.sum(), parts.get(2));
        return slide(drawing, "photo");
    }

    /** The outline shows a white pixel on a white page. */
    private static void swatch(Drawing drawing, double x, String name, int level) {
        drawing.text(x, 130, Type.BODY, name);
        drawing.box(Rect.around(x, 250, 170, 170), new Colour.Fixed(TensorImages.grey(level)), Ink.MUTED);
        drawing.named(name).text(x, 375, Type.FIGURE, Numbers.of(level));
    }
}
