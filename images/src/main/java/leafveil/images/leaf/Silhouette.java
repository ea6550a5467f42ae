package leafveil.images.leaf;

/**
 * Where a leaf lies in a photo.
 *
 * @param mask {@link Leaf#SIDE} pixels each way, stretched over {@code place}
 */
public record Silhouette(Mask mask, SquareRegion place) {
    /** How much of the mask lies at a point of the photo, from 0 to 1. */
    public double cover(double x, double y) {
        return mask.cover((x - place.left()) * Leaf.SIDE / place.side(), (y - place.top()) * Leaf.SIDE / place.side());
    }
}
