package leafveil.records.pdf;

/** How text is set: its size in points, and its colour as {@code 0xRRGGBB}. */
public record TextStyle(float size, boolean bold, int colour) {
    public static final TextStyle TITLE = new TextStyle(22, true, 0x1B1F1C);
    public static final TextStyle HEADING = new TextStyle(14, true, 0x1F5C38);
    public static final TextStyle PLAIN = new TextStyle(10, false, 0x1B1F1C);
    public static final TextStyle BOLD = new TextStyle(10, true, 0x1B1F1C);
    public static final TextStyle MUTED = new TextStyle(10, false, 0x5A625D);
    public static final TextStyle SMALL = MUTED.sized(8);

    private static final float LEADING = 1.35f;

    public TextStyle sized(float points) {
        return new TextStyle(points, bold, colour);
    }

    public TextStyle coloured(int rgb) {
        return new TextStyle(size, bold, rgb);
    }

    public float lineHeight() {
        return size * LEADING;
    }
}
