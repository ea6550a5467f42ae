package leafveil.images.severity;

import java.util.Arrays;
import leafveil.images.leaf.Mask;

/** A number for each pixel of a square grid. */
final class ValueGrid {
    interface Rule {
        double valueAt(int x, int y);
    }

    private final int side;
    private final float[] values;

    ValueGrid(int side, Rule rule) {
        this.side = side;
        values = new float[side * side];
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                values[y * side + x] = (float) rule.valueAt(x, y);
            }
        }
    }

    double at(int x, int y) {
        return values[y * side + x];
    }

    double median(Mask among) {
        return quantile(among, 0.5);
    }

    /** Zero for an empty mask. */
    double quantile(Mask among, double fraction) {
        float[] sorted = new float[values.length];
        int count = 0;
        // Every third pixel says as much.
        for (int y = 0; y < side; y += 3) {
            for (int x = 0; x < side; x += 3) {
                if (among.has(x, y)) {
                    sorted[count++] = values[y * side + x];
                }
            }
        }
        Arrays.sort(sorted, 0, count);
        return sorted[(int) (fraction * count)];
    }

    /** The mean of the mask's pixels within {@code radius} each way, or {@code otherwise} where there are none. */
    ValueGrid localMean(Mask among, int radius, Rule otherwise) {
        ValueGrid sums = new ValueGrid(side, (x, y) -> among.has(x, y) ? at(x, y) : 0).boxSums(radius);
        ValueGrid counts = new ValueGrid(side, (x, y) -> among.has(x, y) ? 1 : 0).boxSums(radius);
        return new ValueGrid(
                side, (x, y) -> counts.at(x, y) > 0 ? sums.at(x, y) / counts.at(x, y) : otherwise.valueAt(x, y));
    }

    private ValueGrid boxSums(int radius) {
        return transposedRowSums(radius).transposedRowSums(radius);
    }

    private ValueGrid transposedRowSums(int radius) {
        double[][] before = new double[side][side + 1];
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                before[y][x + 1] = before[y][x] + at(x, y);
            }
        }
        return new ValueGrid(
                side, (y, x) -> before[y][Math.min(side, x + radius + 1)] - before[y][Math.max(0, x - radius)]);
    }
}
