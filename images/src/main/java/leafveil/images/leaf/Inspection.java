package leafveil.images.leaf;

import java.util.Optional;
import leafveil.images.Picture;
import org.jspecify.annotations.Nullable;

/**
 * What a picture shows: the one way from a picture to a leaf, for training and for diagnosis. There is always a leaf or
 * a problem, and there may be both.
 */
public record Inspection(
        Picture photo, @Nullable Leaf leaf, @Nullable Problem problem) {
    private static final int SEARCH_SIDE = 128;
    private static final int LEAST_PHOTO_SIDE = 48;
    private static final int LEAST_OBJECT_PIXELS = 16;
    private static final int LEAST_LEAF_PIXELS = Leaf.SIDE * Leaf.SIDE / 25;

    public static Inspection of(Picture photo) {
        if (Math.min(photo.width(), photo.height()) < LEAST_PHOTO_SIDE) {
            return new Inspection(photo, null, Problem.TINY_PHOTO);
        }
        Picture small = photo.within(SEARCH_SIDE);
        Outline outline = Outline.in(small);
        if (outline.object().area() < LEAST_OBJECT_PIXELS) {
            return new Inspection(photo, null, PhotoCheck.whyNoLeaf(small));
        }
        // The outline says where to look; the edge is found again at the crop's finer grain.
        Square bounds = outline.object().bounds().widened(1.5);
        Square place = bounds.scaled(
                (double) Math.max(photo.width(), photo.height()) / Math.max(small.width(), small.height()));
        Picture crop = place.cut(photo, Leaf.SIDE);
        Mask mask = outline.refined(small, bounds, crop);
        if (mask.area() < LEAST_LEAF_PIXELS) {
            return new Inspection(photo, null, PhotoCheck.whyNoLeaf(small));
        }
        Leaf leaf = Leaf.fromCrop(crop, new Silhouette(mask, place));
        return new Inspection(photo, leaf, PhotoCheck.problemWith(small, outline, crop, leaf));
    }

    /** The leaf, where the photo is a good one of a single leaf on a plain surface. */
    public Optional<Leaf> leafOnSurface() {
        return Optional.ofNullable(problem == null ? leaf : null);
    }

    /** What is wrong with the photo even for a model that needs no plain surface. */
    public @Nullable Problem problemOnThePlant() {
        return problem == null || problem == Problem.TINY_PHOTO ? problem : PhotoCheck.problemWithWhole(photo);
    }
}
