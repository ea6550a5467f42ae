package leafveil.images.input;

import java.util.function.UnaryOperator;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.LeafColours;

/**
 * Three numbers for each pixel of a leaf, row by row, with a margin all round.
 *
 * @param lightness the square root of luma, which evens out contrast between light and shade
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ColourPlanes(float[] lightness, float[] greenness, float[] yellowness) {
    static final int CELL = Leaf.SIDE / LeafGrid.SIDE;

    /** As far as the widest blur reaches. */
    private static final int MARGIN = 7;

    static final int ROW = Leaf.SIDE + 2 * MARGIN;

    static ColourPlanes of(Picture picture) {
        var planes = new ColourPlanes(new float[ROW * ROW], new float[ROW * ROW], new float[ROW * ROW]);
        for (int y = 0; y < ROW; y++) {
            for (int x = 0; x < ROW; x++) {
                int colour = picture.colourAt(
                        Math.clamp(x - MARGIN, 0, Leaf.SIDE - 1), Math.clamp(y - MARGIN, 0, Leaf.SIDE - 1));
                planes.lightness[y * ROW + x] = 16 * (float) Math.sqrt(Rgb.luma(colour) + 8);
                planes.greenness[y * ROW + x] = 500 * LeafColours.greenness(colour);
                planes.yellowness[y * ROW + x] = 350 * LeafColours.yellowness(colour);
            }
        }
        return planes;
    }

    /** The index of a grid cell's first pixel. */
    static int corner(int cell) {
        return (cell / LeafGrid.SIDE * CELL + MARGIN) * ROW + cell % LeafGrid.SIDE * CELL + MARGIN;
    }

    /** Each pixel mixed with those that lie {@code gap} away. */
    ColourPlanes blurred(int gap) {
        return each(plane -> filtered(filtered(plane, gap, 0.25f, 0.5f, 0.25f), gap * ROW, 0.25f, 0.5f, 0.25f));
    }

    /** The rise from one neighbour to the other, for a step of 1 or {@link #ROW}. */
    ColourPlanes slope(int step) {
        return each(plane -> filtered(plane, step, -1, 0, 1));
    }

    ColourPlanes minus(ColourPlanes other) {
        return new ColourPlanes(
                minus(lightness, other.lightness),
                minus(greenness, other.greenness),
                minus(yellowness, other.yellowness));
    }

    private ColourPlanes each(UnaryOperator<float[]> change) {
        return new ColourPlanes(change.apply(lightness), change.apply(greenness), change.apply(yellowness));
    }

    private static float[] filtered(float[] plane, int step, float before, float own, float after) {
        float[] result = new float[plane.length];
        for (int i = step; i < plane.length - step; i++) {
            result[i] = (before * plane[i - step] + after * plane[i + step]) + own * plane[i];
        }
        return result;
    }

    private static float[] minus(float[] left, float[] right) {
        float[] difference = new float[left.length];
        for (int i = 0; i < difference.length; i++) {
            difference[i] = left[i] - right[i];
        }
        return difference;
    }
}
