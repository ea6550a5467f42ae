package leafveil.classroom.drawing;

/** A colour of the theme, or one that stands for a value. */
public sealed interface Colour {
    /** The stylesheet gives each a value for the light and the dark theme. */
    enum Ink implements Colour {
        NONE,
        TEXT,
        MUTED,
        RULE,
        PAPER,
        SHADE,
        FARMER,
        FARMER_TINT,
        COMPANY,
        COMPANY_TINT,
        BOTH,
        BOTH_TINT,
        GOOD,
        BAD,
        BAD_TINT,
        WEIGHTS,
        CIRCUITS,
        SKY,
        PINK
    }

    /** The same in both themes, as {@code 0xRRGGBB}. */
    record Fixed(int rgb) implements Colour {
        public static final Fixed BLACK = new Fixed(0x14181C);
        public static final Fixed WHITE = new Fixed(0xFFFFFF);
    }
}
