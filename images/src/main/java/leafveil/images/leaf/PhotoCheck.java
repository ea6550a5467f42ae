package leafveil.images.leaf;

import java.util.Arrays;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import org.jspecify.annotations.Nullable;

/** The limits within which a picture is worth a diagnosis. Each turns away at most a few good leaves in a thousand. */
final class PhotoCheck {
    private static final int MIN_LEAF_SIDE = 40;
    private static final double MIN_LUMA = 16;
    private static final double MIN_LEAFY_FRACTION = 0.55;
    private static final double MAX_DISCOLOURED = 0.75;
    private static final double MAX_RIM_COVERED = 0.3;
    private static final double MAX_CLUTTER = 0.3;
    private static final double MIN_SHARPNESS = 0.19;

    private PhotoCheck() {}

    static @Nullable PhotoProblem problemWith(Picture whole, Segmentation segmentation, Picture crop, Leaf leaf) {
        int[] colours = leaf.mask().coloursOf(crop);
        if (Rgb.luma(Rgb.mean(colours)) < MIN_LUMA) {
            return PhotoProblem.TOO_DARK;
        }
        if (segmentation.rimCovered() > MAX_RIM_COVERED || segmentation.clutter() > MAX_CLUTTER) {
            return PhotoProblem.CLUTTERED;
        }
        if (Arrays.stream(colours).filter(LeafColours::isLeafy).count() < MIN_LEAFY_FRACTION * colours.length) {
            return whyNoLeaf(whole);
        }
        if (leaf.discolouredFraction() > MAX_DISCOLOURED) {
            return PhotoProblem.NO_GREEN;
        }
        if (leaf.silhouette().place().side() < MIN_LEAF_SIDE) {
            return PhotoProblem.LEAF_TOO_SMALL;
        }
        return sharpness(crop, leaf.mask()) < MIN_SHARPNESS ? PhotoProblem.BLURRED : null;
    }

    static @Nullable PhotoProblem problemWithWhole(Picture photo) {
        PhotoProblem problem = whyNoLeaf(photo.within(Leaf.SIDE));
        return problem == PhotoProblem.NO_LEAF ? null : problem;
    }

    static PhotoProblem whyNoLeaf(Picture picture) {
        int[] colours = picture.toArgb();
        double[] lumas = Arrays.stream(colours).mapToDouble(Rgb::luma).sorted().toArray();
        double brightest = lumas[lumas.length * 99 / 100];
        if (brightest < 2 * MIN_LUMA) {
            return PhotoProblem.TOO_DARK;
        }
        boolean blank = brightest - lumas[lumas.length / 100] < 30;
        return !blank && Arrays.stream(colours).allMatch(PhotoCheck::isGrey)
                ? PhotoProblem.NO_COLOUR
                : PhotoProblem.NO_LEAF;
    }

    private static boolean isGrey(int colour) {
        return Math.abs(Rgb.red(colour) - Rgb.green(colour)) + Math.abs(Rgb.blue(colour) - Rgb.green(colour)) < 4;
    }

    /** The ratio of the Laplacian at one pixel to that at three: near 1 for crisp detail, 1/9 for none. */
    private static double sharpness(Picture crop, Mask mask) {
        double fine = 0;
        double coarse = 1;
        for (int y = 3; y < Leaf.SIDE - 3; y += 2) {
            for (int x = 3; x < Leaf.SIDE - 3; x += 2) {
                if (mask.has(x, y)) {
                    fine += bend(crop, x, y, 1);
                    coarse += bend(crop, x, y, 3);
                }
            }
        }
        return fine / coarse;
    }

    private static double bend(Picture crop, int x, int y, int reach) {
        return Math.abs(Rgb.luma(crop.colourAt(x - reach, y))
                + Rgb.luma(crop.colourAt(x + reach, y))
                + Rgb.luma(crop.colourAt(x, y - reach))
                + Rgb.luma(crop.colourAt(x, y + reach))
                - 4 * Rgb.luma(crop.colourAt(x, y)));
    }
}
