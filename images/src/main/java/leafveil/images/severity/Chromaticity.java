package leafveil.images.severity;

import static leafveil.images.Rgb.blue;
import static leafveil.images.Rgb.green;
import static leafveil.images.Rgb.red;

import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Mask;

/**
 * A square picture's colours, apart from their brightness.
 *
 * @param redness below zero for green, and above it for brown
 * @param yellowness zero for grey, and high for yellow and for fresh green
 */
record Chromaticity(ValueGrid redness, ValueGrid yellowness, ValueGrid luma) {
    /** Keeps the noise of near-black pixels from counting as colour. */
    private static final double DARK = 30;

    record Colour(double redness, double yellowness, double luma) {}

    static Chromaticity of(Picture picture) {
        int side = picture.width();
        return new Chromaticity(
                new ValueGrid(side, (x, y) -> rednessOf(picture.colourAt(x, y))),
                new ValueGrid(side, (x, y) -> yellownessOf(picture.colourAt(x, y))),
                new ValueGrid(side, (x, y) -> Rgb.luma(picture.colourAt(x, y))));
    }

    private static double rednessOf(int colour) {
        return (red(colour) - green(colour)) / sumOf(colour);
    }

    private static double yellownessOf(int colour) {
        return (green(colour) - blue(colour)) / sumOf(colour);
    }

    private static double sumOf(int colour) {
        return red(colour) + green(colour) + blue(colour) + DARK;
    }

    Colour median(Mask among) {
        return new Colour(redness.median(among), yellowness.median(among), luma.median(among));
    }

    /** The colour of a leaf's greener half, which stands for its living tissue. */
    Colour living(Mask leaf) {
        double middle = redness.median(leaf);
        return median(leaf.where((x, y) -> redness.at(x, y) <= middle));
    }
}
