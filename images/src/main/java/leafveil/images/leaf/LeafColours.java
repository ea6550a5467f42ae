package leafveil.images.leaf;

import static leafveil.images.Rgb.blue;
import static leafveil.images.Rgb.green;
import static leafveil.images.Rgb.red;

/** The colours of leaves. Each measure is a ratio, so it holds in light and in shade. */
public final class LeafColours {
    /** Keeps the noise of near-black pixels from counting as colour. */
    private static final float DARK = 30;

    private LeafColours() {}

    /** Above zero for green, and below it for brown. */
    public static float greenness(int colour) {
        return (green(colour) - red(colour)) / (green(colour) + red(colour) + DARK);
    }

    /** Zero for grey, and high for yellow, for brown and for fresh green. */
    public static float yellowness(int colour) {
        return (red(colour) + green(colour) - 2 * blue(colour))
                / (red(colour) + green(colour) + 2 * blue(colour) + 2 * DARK);
    }

    static boolean isRed(int colour) {
        return greenness(colour) <= -0.3;
    }

    static boolean isGreen(int colour) {
        return greenness(colour) > -0.02 && green(colour) > 1.08 * blue(colour) + 4;
    }

    /** Green, yellow or brown. */
    static boolean isLeafy(int colour) {
        return (greenness(colour) > 0.04 && green(colour) > 0.85 * blue(colour))
                || (yellowness(colour) > 0.06 && !isRed(colour));
    }
}
