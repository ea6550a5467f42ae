package leafveil.images.severity;

import static leafveil.images.Rgb.blue;
import static leafveil.images.Rgb.green;
import static leafveil.images.Rgb.red;

import leafveil.images.Picture;
import leafveil.images.leaf.Mask;

/** A detector of small, round spots. A vein or a crease stands out too, but in one direction only. */
final class Blobs {
    /** For each of two sizes of spot, the steps to its surroundings in four directions. */
    private static final int[][][] STEPS = {{{4, 0}, {0, 4}, {3, 3}, {3, -3}}, {{7, 0}, {0, 7}, {5, 5}, {5, -5}}};

    private static final int REACH = 7;
    private static final double MAX_RESPONSE = 0.25;

    private Blobs() {}

    static ValueGrid yellowIn(Picture picture, Mask leaf) {
        return in((x, y) -> yellownessOf(picture.colourAt(x, y)), leaf);
    }

    /** By how much a spot's values are above those all around it, and zero where there is none. */
    static ValueGrid in(ValueGrid.Rule values, Mask leaf) {
        int side = leaf.width();
        var raw = new ValueGrid(side, (x, y) -> leaf.has(x, y) ? values.valueAt(x, y) : 0);
        ValueGrid fine = raw.localMean(leaf, 1, raw::at);
        // Beyond the leaf's edge, its own colour goes on.
        ValueGrid coarse = raw.localMean(leaf, REACH, raw::at);
        ValueGrid.Rule extended = (x, y) ->
                leaf.has(x, y) ? fine.at(x, y) : coarse.at(Math.clamp(x, 0, side - 1), Math.clamp(y, 0, side - 1));
        return new ValueGrid(side, (x, y) -> leaf.has(x, y) ? response(extended, x, y) : 0);
    }

    private static double yellownessOf(int colour) {
        return Math.log((Math.max(0, red(colour) - blue(colour)) + 25) / Math.sqrt(green(colour) + 25));
    }

    private static double response(ValueGrid.Rule values, int x, int y) {
        double strongest = 0;
        for (int[][] directions : STEPS) {
            double weakest = MAX_RESPONSE;
            for (int[] step : directions) {
                double around =
                        (values.valueAt(x + step[0], y + step[1]) + values.valueAt(x - step[0], y - step[1])) / 2;
                weakest = Math.min(weakest, values.valueAt(x, y) - around);
            }
            strongest = Math.max(strongest, weakest);
        }
        return strongest;
    }
}
