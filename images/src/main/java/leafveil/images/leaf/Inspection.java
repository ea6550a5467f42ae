package leafveil.images.leaf;

import java.util.Optional;
import leafveil.images.Picture;
import org.jspecify.annotations.Nullable;

/**
 * The result of segmenting and checking a picture, for training and for diagnosis alike. There is always a leaf or a
 * problem, and there may be both.
 */
public record Inspection(
        Picture photo, @Nullable Leaf leaf, @Nullable PhotoProblem problem) {
    private static final int SEARCH_SIDE = 128;
    private static final int MIN_PHOTO_SIDE = 48;
    private static final int MIN_OBJECT_PIXELS = 16;
    private static final int MIN_LEAF_PIXELS = Leaf.SIDE * Leaf.SIDE / 25;

    public static Inspection of(Picture photo) {
        if (Math.min(photo.width(), photo.height()) < MIN_PHOTO_SIDE) {
            return new Inspection(photo, null, PhotoProblem.TINY_PHOTO);
        }
        Picture small = photo.within(SEARCH_SIDE);
        Segmentation segmentation = Segmentation.in(small);
        if (segmentation.object().area() < MIN_OBJECT_PIXELS) {
            return new Inspection(photo, null, PhotoCheck.whyNoLeaf(small));
        }
        // The coarse segmentation says where to look, and the edge is refined at the crop's resolution.
        SquareRegion bounds = segmentation.object().bounds().widened(1.5);
        SquareRegion place = bounds.scaled(
                (double) Math.max(photo.width(), photo.height()) / Math.max(small.width(), small.height()));
        Picture crop = place.cut(photo, Leaf.SIDE);
        Mask mask = segmentation.refined(small, bounds, crop);
        if (mask.area() < MIN_LEAF_PIXELS) {
            return new Inspection(photo, null, PhotoCheck.whyNoLeaf(small));
        }
        Leaf leaf = Leaf.fromCrop(crop, new Silhouette(mask, place));
        return new Inspection(photo, leaf, PhotoCheck.problemWith(small, segmentation, crop, leaf));
    }

    /** The leaf, where the photo is a good one of a single leaf on a plain surface. */
    public Optional<Leaf> leafOnSurface() {
        return Optional.ofNullable(problem == null ? leaf : null);
    }

    /** What is wrong with the photo even for a model that needs no plain surface. */
    public @Nullable PhotoProblem problemOnThePlant() {
        return problem == null || problem == PhotoProblem.TINY_PHOTO ? problem : PhotoCheck.problemWithWhole(photo);
    }
}
