package leafveil.images.leaf;

import leafveil.images.Picture;

/**
 * A leaf cut out of its photo.
 *
 * @param picture {@link #SIDE} pixels each way, in neutral light, and a flat green outside the leaf
 */
public record Leaf(Picture picture, Silhouette silhouette) {
    public static final int SIDE = 96;

    private static final int NOTCH_DEPTH = 5;

    /** Living leaf is greener than this; yellowed and dead leaf is not. */
    private static final float HEALTHY_GREENNESS = 0.012f;

    /** An average leaf's colour, so that the outline does not read as a lesion's edge. */
    private static final int FILL = 0x627850;

    public static Leaf cutOut(Picture photo, Silhouette silhouette) {
        return fromCrop(silhouette.place().cut(photo, SIDE), silhouette);
    }

    static Leaf fromCrop(Picture crop, Silhouette silhouette) {
        Mask mask = silhouette.mask();
        Picture lit = WhiteBalance.corrected(crop, mask);
        return new Leaf(Picture.paint(SIDE, SIDE, (x, y) -> mask.has(x, y) ? lit.colourAt(x, y) : FILL), silhouette);
    }

    public Mask mask() {
        return silhouette.mask();
    }

    /** The yellow and brown parts. It goes by colour alone, so it is an estimate. */
    private Mask discoloured() {
        // The mask bridges narrow notches, so grey near its edge is the surface.
        Mask inner = mask().eroded(NOTCH_DEPTH);
        return Mask.of(SIDE, SIDE, (x, y) -> {
            int colour = picture.colourAt(x, y);
            return mask().has(x, y)
                    && LeafColours.greenness(colour) < HEALTHY_GREENNESS
                    && (inner.has(x, y) || LeafColours.isLeafy(colour));
        });
    }

    public double discolouredFraction() {
        return (double) discoloured().area() / mask().area();
    }
}
