package leafveil.images;

/** Colours packed as {@code 0xRRGGBB}. */
public final class Rgb {
    private Rgb() {}

    /** Rounds each part, and clips it to a byte. */
    public static int of(double red, double green, double blue) {
        return toByte(red) << 16 | toByte(green) << 8 | toByte(blue);
    }

    public static int toByte(double value) {
        return Math.max(0, Math.min(255, (int) (value + 0.5)));
    }

    public static int red(int colour) {
        return colour >> 16 & 0xFF;
    }

    public static int green(int colour) {
        return colour >> 8 & 0xFF;
    }

    public static int blue(int colour) {
        return colour & 0xFF;
    }

    public static float luma(int colour) {
        return 0.299f * red(colour) + 0.587f * green(colour) + 0.114f * blue(colour);
    }

    /** The colour that lies {@code fraction} of the way from one to the other. */
    public static int mix(int from, int to, double fraction) {
        return of(
                red(from) + fraction * (red(to) - red(from)),
                green(from) + fraction * (green(to) - green(from)),
                blue(from) + fraction * (blue(to) - blue(from)));
    }

    /** The mean of one or more colours. */
    public static int mean(int[] colours) {
        long red = 0;
        long green = 0;
        long blue = 0;
        for (int colour : colours) {
            red += red(colour);
            green += green(colour);
            blue += blue(colour);
        }
        double count = colours.length;
        return of(red / count, green / count, blue / count);
    }

    public static int scaled(int colour, double red, double green, double blue) {
        return of(red(colour) * red, green(colour) * green, blue(colour) * blue);
    }
}
