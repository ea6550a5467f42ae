package leafveil.classroom.lessons;

import leafveil.classroom.course.Texts;
import leafveil.classroom.drawing.Colour.Ink;
import leafveil.classroom.drawing.Drawing;
import leafveil.classroom.drawing.Numbers;
import leafveil.classroom.drawing.Rect;
import leafveil.classroom.drawing.Symbol;
import leafveil.classroom.drawing.Type;

/** Who knows a value. The farmer is always on the left and green, and the company on the right and blue. */
enum Party {
    FARMER(220, Ink.FARMER, Ink.FARMER_TINT, Symbol.FARMER),
    COMPANY(980, Ink.COMPANY, Ink.COMPANY_TINT, Symbol.COMPANY),
    /** Only both together. */
    BOTH(600, Ink.BOTH, Ink.BOTH_TINT, Symbol.EYE);

    /** How far a message travels, from the farmer's centre to the company's. */
    static final double APART = 760;

    final double x;
    final Ink ink;
    final Ink tint;
    final Symbol symbol;

    Party(double x, Ink ink, Ink tint, Symbol symbol) {
        this.x = x;
        this.ink = ink;
        this.tint = tint;
        this.symbol = symbol;
    }

    /** Its panel, under its name. */
    void panel(Drawing drawing, Rect bounds) {
        drawing.box(bounds, tint, ink);
        drawing.in(ink).icon(bounds.left() + 28, bounds.top() + 27, 30, symbol);
        drawing.left().text(bounds.left() + 52, bounds.top() + 27, Type.STRONG, Texts.text("party." + name()));
    }

    /** A large number in this party's colour, under its name. */
    void value(Drawing drawing, double centre, double y, String name, long number) {
        drawing.text(centre, y - 50, Type.BODY, name);
        drawing.named(name).tile(Rect.around(centre, y, 160, 66), Ink.PAPER, ink, Type.FIGURE, Numbers.of(number));
    }
}
