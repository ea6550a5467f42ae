package leafveil.images.leaf;

import java.util.Arrays;
import leafveil.images.Picture;
import leafveil.images.Rgb;

/**
 * Corrects a leaf's exposure and white balance. A surface may have any colour, so the only reference is the leaf's own
 * green. The correction is bounded, and only along the blue-orange axis, so that the leaf's own colour stays.
 */
final class WhiteBalance {
    /** The mean luma of a corrected leaf. */
    private static final double LUMA = 108;

    /** The logarithm of red over blue in the green of a typical leaf. */
    private static final double WARMTH = 0.17;

    private static final double MAX_CORRECTION = 0.4;

    private WhiteBalance() {}

    static Picture corrected(Picture picture, Mask leaf) {
        int[] colours = leaf.coloursOf(picture);
        double middle = Arrays.stream(colours)
                .mapToDouble(LeafColours::greenness)
                .average()
                .orElseThrow();
        int greener = Rgb.mean(Arrays.stream(colours)
                .filter(colour -> LeafColours.greenness(colour) >= middle - 1e-6)
                .toArray());
        double warmth = Math.log((Rgb.red(greener) + 1.0) / (Rgb.blue(greener) + 1.0));
        double excess = Math.clamp(warmth - WARMTH, -MAX_CORRECTION, MAX_CORRECTION);
        // Blue swings more than red does as light warms.
        double red = Math.exp(-0.35 * excess);
        double blue = Math.exp(0.65 * excess);
        double gain = LUMA / Math.max(1, Rgb.luma(Rgb.scaled(Rgb.mean(colours), red, 1, blue)));
        return Picture.paint(
                picture.width(),
                picture.height(),
                (x, y) -> Rgb.scaled(picture.colourAt(x, y), gain * red, gain, gain * blue));
    }
}
