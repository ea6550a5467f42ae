package leafveil.images.leaf;

import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;

/** Zooms in on a leaf that is small on a plain surface, so that a whole-photo extractor spends its pixels on the leaf. */
public final class AutoCrop {
    private static final double MARGIN = 0.1;
    /** A leaf that takes more of the photo's longer side than this is large enough. */
    private static final double MAX_SIDE = 0.65;
    /** With more green around it, the "leaf" may be a mark on a larger one. */
    private static final double MAX_GREEN_AROUND = 0.1;

    private static final float GREEN = 0.03f;
    private static final int SAMPLES = 32;

    private AutoCrop() {}

    public static PhotoRegion of(Inspection inspection) {
        Picture photo = inspection.photo();
        return inspection
                .leafOnSurface()
                .map(leaf -> leaf.silhouette().place())
                .filter(place -> place.side() < MAX_SIDE * Math.max(photo.width(), photo.height()))
                .map(place -> place.widened(MARGIN * place.side()).in(photo))
                .filter(region -> !isCommonWhere(
                        (x, y) -> !region.contains(x, y), colour -> LeafColours.greenness(colour) > GREEN, photo))
                .orElse(PhotoRegion.WHOLE);
    }

    /** Whether a leaf was cut out cleanly. On the plant, the finder can take a part of the foliage for a surface. */
    public static boolean standsAlone(Leaf leaf, Picture photo) {
        return !isCommonWhere(
                (x, y) -> leaf.silhouette().cover(x * photo.width(), y * photo.height()) == 0,
                colour -> LeafColours.greenness(colour) > GREEN && LeafColours.isLeafy(colour),
                photo);
    }

    private static boolean isCommonWhere(BiPredicate<Double, Double> outside, IntPredicate isGreen, Picture photo) {
        int around = 0;
        int green = 0;
        for (int i = 0; i < SAMPLES * SAMPLES; i++) {
            int row = i / SAMPLES;
            double x = (i % SAMPLES + 0.5) / SAMPLES;
            double y = (row + 0.5) / SAMPLES;
            if (outside.test(x, y)) {
                around++;
                green += isGreen.test(photo.sample(x * photo.width(), y * photo.height())) ? 1 : 0;
            }
        }
        return green > MAX_GREEN_AROUND * around;
    }
}
