package leafveil.images.severity;

import leafveil.images.Picture;
import leafveil.images.leaf.Mask;
import leafveil.images.severity.Chromaticity.Colour;

/** Finds the lesions on a blade: spots that stand out from the green around them, dark specks, and dead tissue. */
final class LesionFinder {
    /** A spot is compared with the green within this many pixels. */
    private static final int NEIGHBOURHOOD = 10;

    private static final int BLOB_NEIGHBOURHOOD = 15;
    private static final int HALO_WIDTH = 7;

    /** A thin mark that is longer than this is a vein. */
    private static final int MAX_THIN_LENGTH = 12;

    /** Dead tissue's hue has turned from the living leaf's towards red by this many radians. */
    private static final double DEAD_HUE_TURN = 0.4;

    /** It is also no more than faintly green, and clearly redder than the living leaf. */
    private static final double MIN_DEAD_REDNESS = -0.03;

    private static final double MIN_REDDENING = 0.05;

    /** With less colour than this, a pixel is glare or shadow, and its hue is noise. */
    private static final double MIN_CHROMA = 0.06;

    /** What is darker than the leaf by this log ratio, at its edge, is taken for its shadow. */
    private static final double SHADOW_LIGHTNESS = -0.25;

    /** The same further in. */
    private static final double DEEP_SHADOW_LIGHTNESS = -0.65;

    private static final int SHADOW_WIDTH = 8;

    private static final double MIN_SPECK_DARKNESS = 0.12;
    private static final int SPECK_MARGIN = 4;

    private final Mask blade;
    private final Mask inner;
    private final Chromaticity colours;
    private final Colour living;

    /** The log of a pixel's luma over the living leaf's. */
    private final ValueGrid lightness;

    private final ValueGrid smoothRedness;
    private final ValueGrid smoothYellowness;
    private final ValueGrid smoothLightness;

    private LesionFinder(Chromaticity colours, Mask blade) {
        this.blade = blade;
        this.colours = colours;
        // The outermost pixels are part surface.
        inner = blade.eroded(1);
        living = colours.living(inner);
        lightness = new ValueGrid(
                blade.width(),
                (x, y) -> blade.has(x, y) ? lightnessOf(colours.luma().at(x, y)) : 0);
        smoothRedness = smoothed(colours.redness());
        smoothYellowness = smoothed(colours.yellowness());
        smoothLightness = smoothed(lightness);
    }

    static Mask on(Picture picture, Chromaticity colours, LeafOutline outline) {
        var lesions = new LesionFinder(colours, outline.blade());
        return withoutVeins(lesions.spots(picture)
                .or(lesions.deadTissue())
                .or(lesions.specks())
                .or(outline.blackened()));
    }

    private ValueGrid smoothed(ValueGrid plane) {
        return plane.localMean(inner, 1, plane::at);
    }

    private double lightnessOf(double luma) {
        return Math.log((luma + 8) / (living.luma() + 8));
    }

    /**
     * A pixel must be yellow or brown, and stand out. Less is asked of a round spot among others, and more of the halo
     * of a dark one. The weights were tuned on masks of coffee leaves.
     */
    private Mask spots(Picture picture) {

        var warmth = new ValueGrid(
                blade.width(),
                (x, y) -> smoothRedness.at(x, y) + 0.1 * smoothYellowness.at(x, y) + 0.04 * smoothLightness.at(x, y));
        double middle = warmth.median(inner);
        // From the greener side, which lesions do not widen.
        double spread = middle - warmth.quantile(inner, 0.16) + 0.004;
        ValueGrid around = warmth.localMean(
                inner.where((x, y) -> warmth.at(x, y) < middle + 1.5 * spread), NEIGHBOURHOOD, (_, _) -> middle);
        ValueGrid blobs = Blobs.yellowIn(picture, inner);
        ValueGrid roundness = smoothed(blobs);
        ValueGrid blobsNearby = blobs.localMean(inner, BLOB_NEIGHBOURHOOD, blobs::at);
        var dark = new ValueGrid(
                blade.width(), (x, y) -> colours.redness().at(x, y) > 0.02 && lightness.at(x, y) < -0.15 ? 1 : 0);
        ValueGrid darkNearby = dark.localMean(blade, HALO_WIDTH, dark::at);
        double threshold = 2.7 + 32.5 * living.redness() + 12.7 * living.yellowness();
        return blade.where(this::isYellowOrBrown)
                .where((x, y) -> 49 * colours.redness().at(x, y)
                                - 0.8 * smoothLightness.at(x, y)
                                + 1.9 * asinh((warmth.at(x, y) - around.at(x, y)) / (2 * spread))
                                + 10 * roundness.at(x, y)
                                + 128 * blobsNearby.at(x, y)
                                - 2.7 * Math.sqrt(Math.max(0, darkNearby.at(x, y)))
                        > threshold);
    }

    private boolean isYellowOrBrown(int x, int y) {
        return 111 * colours.redness().at(x, y) + 38 * colours.yellowness().at(x, y) + 7.2 * lightness.at(x, y) > 8.5;
    }

    private static double asinh(double value) {
        return Math.log(value + Math.sqrt(value * value + 1));
    }

    /** Blights are dull tan or grey-brown. Glare and shade keep a leaf's hue, and these do not. */
    private Mask deadTissue() {
        double livingHue = Math.atan2(living.redness(), living.yellowness());
        Mask interior = blade.eroded(SHADOW_WIDTH);
        return inner.where((x, y) -> {
                    double redness = smoothRedness.at(x, y);
                    double yellowness = smoothYellowness.at(x, y);
                    return yellowness > MIN_CHROMA
                            && redness > Math.max(MIN_DEAD_REDNESS, living.redness() + MIN_REDDENING)
                            && Math.atan2(redness, yellowness) - livingHue > DEAD_HUE_TURN
                            && smoothLightness.at(x, y)
                                    > (interior.has(x, y) ? DEEP_SHADOW_LIGHTNESS : SHADOW_LIGHTNESS);
                })
                .eroded(1)
                .dilated(1);
    }

    /** Dark specks, as of bacterial spot, are too small and too dark to pass for dead tissue. */
    private Mask specks() {
        ValueGrid darkness = Blobs.in((x, y) -> -lightness.at(x, y), inner);
        return blade.eroded(SPECK_MARGIN)
                .where((x, y) -> darkness.at(x, y) > MIN_SPECK_DARKNESS
                        && colours.redness().at(x, y) > Math.max(0, living.redness() + MIN_REDDENING));
    }

    private static Mask withoutVeins(Mask marks) {
        Mask thin = marks.without(marks.eroded(1).dilated(2));
        return marks.without(thin.and(thin.dilated(1).componentsLongerThan(MAX_THIN_LENGTH + 2)));
    }
}
