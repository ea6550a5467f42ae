package leafveil.classroom.lessons;

import java.util.Comparator;
import java.util.List;
import leafveil.classroom.drawing.Colour;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Mark;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Symbol;
import leafveil.classroom.drawing.Type;
import leafveil.classroom.primitives.WireLabel;
import org.jspecify.annotations.Nullable;

/** Draws 128-bit blocks as a colour and a short tag. The colours follow the tags' order, so they tell nothing of any bit. */
final class LabelChips {
    private static final double WIDTH = 148;
    private static final double HEIGHT = 52;

    /** Light enough for dark text. */
    private static final int[] COLOURS = {0xFFC14D, 0x7CC7F2, 0x5FD3A8, 0xF5EE7A, 0xFF9470, 0xDDA6E8};

    private final List<WireLabel> known;

    /** Up to six labels get a colour each. Any other block is grey. */
    LabelChips(List<WireLabel> labels) {
        known = labels.stream()
                .sorted(Comparator.comparing(WireLabel::toString))
                .toList();
    }

    /** A colour from the label's own bits, where there are too many labels to tell apart. */
    static Colour colourOf(WireLabel label) {
        return new Colour.Fixed(COLOURS[Math.floorMod(label.high(), COLOURS.length)]);
    }

    static Rect boundsAt(double x, double y) {
        return Rect.around(x, y, WIDTH, HEIGHT);
    }

    void draw(Drawing drawing, double x, double y, WireLabel label) {
        draw(drawing, x, y, label, null);
    }

    void draw(Drawing drawing, double x, double y, WireLabel block, @Nullable Symbol symbol) {
        int index = known.indexOf(block);
        drawing.box(boundsAt(x, y), new Colour.Fixed(index < 0 ? 0xD0D7DE : COLOURS[index]), Ink.MUTED);
        Drawing dark = drawing.in(Colour.Fixed.BLACK);
        if (symbol != null) {
            dark.on(Mark.Layer.TAG).icon(x - 42, y, 28, symbol);
        }
        dark.on(Mark.Layer.TAG).text(symbol == null ? x : x + 16, y, Type.TAG, block.tag());
        String hex = block.toString();
        dark.on(Mark.Layer.HEX).text(x, y, Type.HEX, hex.substring(0, 16) + "\n" + hex.substring(16));
    }
}
