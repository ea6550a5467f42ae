package leafveil.models.training.data;

import leafveil.images.Picture;
import leafveil.images.Rgb;

/** A difference hash, which survives resizing and saving again: where a coarse grid gets lighter or darker. */
final class PerceptualHash {
    private static final int SIDE = 16;

    /** Smaller steps in luma come and go with compression. */
    private static final int MIN_STEP = 3;

    private static final double MAX_DIFFERENT_FRACTION = 0.15;

    private final long[] bits = new long[2 * SIDE * SIDE / Long.SIZE];

    PerceptualHash(Picture photo) {
        Picture grid = photo.resized(SIDE + 1, SIDE);
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int x = cell % SIDE;
            int y = cell / SIDE;
            double step = Rgb.luma(grid.colourAt(x + 1, y)) - Rgb.luma(grid.colourAt(x, y));
            long sign = step > MIN_STEP ? 1 : step < -MIN_STEP ? 2 : 0;
            bits[2 * cell / Long.SIZE] |= sign << (2 * cell % Long.SIZE);
        }
    }

    boolean matches(PerceptualHash other) {
        int different = 0;
        int marked = 0;
        for (int i = 0; i < bits.length; i++) {
            different += Long.bitCount(bits[i] ^ other.bits[i]);
            marked += Long.bitCount(bits[i] | other.bits[i]);
        }
        return different < MAX_DIFFERENT_FRACTION * marked;
    }
}
