package leafveil.models.training.data;

import leafveil.images.Picture;
import leafveil.images.Rgb;

/** A sketch of a photo that survives resizing and saving again: where a coarse grid gets lighter or darker. */
final class Likeness {
    private static final int SIDE = 16;

    /** Smaller steps in luma come and go with compression. */
    private static final int LEAST_STEP = 3;

    private static final double MOST_DIFFERENT_SHARE = 0.15;

    private final long[] bits = new long[2 * SIDE * SIDE / Long.SIZE];

    Likeness(Picture photo) {
        Picture grid = photo.resized(SIDE + 1, SIDE);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int x = cell % SIDE;
            int y = cell / SIDE;
            double step = Rgb.luma(grid.colourAt(x + 1, y)) - Rgb.luma(grid.colourAt(x, y));
            long sign = step > LEAST_STEP ? 1 : step < -LEAST_STEP ? 2 : 0;
            bits[2 * cell / Long.SIZE] |= sign << (2 * cell % Long.SIZE);
        }
    }

    boolean matches(Likeness other) {
        int different = 0;
        int marked = 0;
        for (int i = 0; i < bits.length; i++) {
            different += Long.bitCount(bits[i] ^ other.bits[i]);
            marked += Long.bitCount(bits[i] | other.bits[i]);
        }
        return different < MOST_DIFFERENT_SHARE * marked;
    }
}
