package leafveil.crypto.ot;

import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.Delta;

/** The matrix of an OT extension: a row for each bit of delta, and a column for each transfer. */
final class BitMatrix {
    private BitMatrix() {}

    static void addWhere(long[] row, long[] other, long mask) {
        for (int i = 0; i < row.length; i++) {
            row[i] ^= other[i] & mask;
        }
    }

    /** Its columns, as one array of {@code lanes} two-word labels for each of {@code bits} wires. Destroys the rows. */
    static List<long[]> intoLabels(long[][] rows, int lanes, int bits) {
        // Transposes every 64 by 64 block at once, by swapping ever smaller quarters.
        long mask = 0xFFFFFFFFL;
        for (int gap = Long.SIZE / 2; gap > 0; gap /= 2, mask ^= mask << gap) {
            for (int row = 0; row < Delta.BITS; row++) {
                if ((row & gap) == 0) {
                    swap(rows[row], rows[row + gap], gap, mask);
                }
            }
        }
        List<long[]> wires = new ArrayList<>();
        for (int bit = 0; bit < bits; bit++) {
            wires.add(columns(rows, bit * lanes, lanes));
        }
        return wires;
    }

    private static void swap(long[] upper, long[] lower, int gap, long mask) {
        for (int i = 0; i < upper.length; i++) {
            long a = upper[i];
            long b = lower[i];
            long difference = ((a >>> gap) ^ b) & mask;
            upper[i] = a ^ (difference << gap);
            lower[i] = b ^ difference;
        }
    }

    private static long[] columns(long[][] blocks, int first, int count) {
        long[] labels = new long[2 * count];
        for (int lane = 0; lane < count; lane++) {
            int row = (first + lane) & 63;
            int word = (first + lane) >> 6;
            labels[2 * lane] = blocks[row][word];
            labels[2 * lane + 1] = blocks[row + Long.SIZE][word];
        }
        return labels;
    }
}
