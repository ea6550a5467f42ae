package leafveil.images.leaf;

/**
 * Where a leaf lies in a photo.
 *
 * @param mask square, and stretched over {@code place}
 */
public record Silhouette(Mask mask, SquareRegion place) {
    /** How much of the mask lies at a point of the photo, from 0 to 1. */
    public double cover(double x, double y) {
        return mask.cover(
                (x - place.left()) * mask.width() / place.side(), (y - place.top()) * mask.width() / place.side());
    }
}
