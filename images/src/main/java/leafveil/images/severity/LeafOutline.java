package leafveil.images.severity;

import java.util.Optional;
import leafveil.images.leaf.Mask;
import leafveil.images.severity.Chromaticity.Colour;

/**
 * A leaf's edge, finer than the leaf finder's: without its stalk and shadow, and with the black lesions in its rim.
 *
 * @param blackened the part of the blade that is dark and has no leaf's colour, where that cannot be a shadow
 */
record LeafOutline(Mask blade, Mask blackened) {
    /** How far around the rough mask the true edge may lie. */
    private static final int MARGIN = 2;

    /** A lesion in the rim lies in a bay that a closing of this radius fills. */
    private static final int BAY_RADIUS = 30;

    private static final int STALK_RADIUS = 3;

    /** Of the surface's luma. */
    private static final double DARK_FRACTION = 0.45;

    /** With more dark ground beside it than this fraction of itself, a leaf casts a hard shadow. */
    private static final double MAX_SHADOW = 0.02;

    /** On a darker surface, even a soft shadow is as dark as a lesion. */
    private static final double MIN_SURFACE_LUMA = 160;

    /** A pixel whose colour is this far from the surface's is something else, such as soil or a finger. */
    private static final double STRAY_DISTANCE = 0.07;

    /** So is one whose luma differs this much from that of a pixel {@link #GRAIN} away. */
    private static final double STRAY_LUMA = 16;

    private static final int GRAIN = 5;

    private static final double MAX_STRAY_FRACTION = 0.12;

    /** A blade fills this much of the rough outline and its bays, and a whole plant does not. */
    private static final double MIN_SOLIDITY = 0.7;

    /** Empty where the ground is not plain enough to tell a leaf's edge. {@code frame} is the part that the photo covers. */
    static Optional<LeafOutline> of(Chromaticity colours, Mask rough, Mask frame) {
        Colour leaf = colours.living(rough);
        Mask ground = frame.without(rough.dilated(MARGIN + 1));
        Colour surface = colours.median(ground);
        Mask dark = frame.where((x, y) -> colours.luma().at(x, y) < DARK_FRACTION * surface.luma());
        if (!isPlain(colours, ground.without(dark.dilated(MARGIN)), surface)) {
            return Optional.empty();
        }

        Mask bays = rough.closed(BAY_RADIUS);
        boolean shadowed = surface.luma() < MIN_SURFACE_LUMA
                || dark.without(bays.dilated(MARGIN + 1)).area() > MAX_SHADOW * rough.area();
        Mask grey = frame.where((x, y) -> isNearer(
                surface, leaf, colours.redness().at(x, y), colours.yellowness().at(x, y)));
        Mask black = dark.where((x, y) -> !shadowed && bays.has(x, y));
        Mask solid = rough.dilated(MARGIN)
                .and(frame)
                .without(grey)
                .or(black)
                .largestComponent()
                .dilated(1)
                .filled()
                .eroded(1);
        Mask blade = solid.and(solid.eroded(STALK_RADIUS).dilated(STALK_RADIUS + 1));
        return blade.and(rough).area() < MIN_SOLIDITY * bays.area()
                ? Optional.empty()
                : Optional.of(new LeafOutline(
                        blade, blade.and(grey).and(black).eroded(1).dilated(1)));
    }

    /** Soil and straw can have one hue, but not one brightness. */
    private static boolean isPlain(Chromaticity colours, Mask ground, Colour surface) {
        // Smoothed, as paper and card have a finer grain of their own.
        ValueGrid luma = colours.luma().localMean(ground, 2, (_, _) -> 0);
        Mask stray = ground.where((x, y) -> Math.abs(colours.redness().at(x, y) - surface.redness())
                                + Math.abs(colours.yellowness().at(x, y) - surface.yellowness())
                        > STRAY_DISTANCE
                || (ground.has(x + GRAIN, y) && Math.abs(luma.at(x, y) - luma.at(x + GRAIN, y)) > STRAY_LUMA));
        return stray.area() < MAX_STRAY_FRACTION * ground.area();
    }

    /** Whether a colour is nearer to the surface's than to the leaf's, in both measures. */
    private static boolean isNearer(Colour surface, Colour leaf, double redness, double yellowness) {
        return Math.abs(redness - surface.redness()) < Math.abs(redness - leaf.redness())
                && Math.abs(yellowness - surface.yellowness()) < Math.abs(yellowness - leaf.yellowness());
    }
}
