package leafveil.images.input;

import static leafveil.images.input.ColourPlanes.CELL;
import static leafveil.images.input.ColourPlanes.ROW;

import leafveil.images.Rgb;

/**
 * How lightness, greenness and yellowness vary together in each cell, for slopes and for details of two sizes. It
 * tells a dark brown spot from a shadow, and a yellow speck from a glint.
 */
final class Covariances {
    private static final int PER_DETAIL = 6;
    private static final int AREA = LeafGrid.SIDE * LeafGrid.SIDE;

    static final int CHANNELS = 3 * PER_DETAIL;

    /** Sums of squares under these are mostly noise. */
    private static final float SLOPE_FLOOR = 10;

    private static final float BAND_FLOOR = 2;

    private Covariances() {}

    static int[] of(ColourPlanes planes) {
        int[] bytes = new int[CHANNELS * AREA];
        ColourPlanes finer = planes.blurred(1);
        describe(bytes, 0, SLOPE_FLOOR, finer.slope(1), finer.slope(ROW));
        for (int band = 1; band * PER_DETAIL < CHANNELS; band++) {
            ColourPlanes coarser = finer.blurred(1 << band);
            describe(bytes, band * PER_DETAIL, BAND_FLOOR, finer.minus(coarser));
            finer = coarser;
        }
        return bytes;
    }

    /** Three strengths, and then three correlations. */
    private static void describe(int[] bytes, int firstChannel, float floor, ColourPlanes... details) {
        for (int cell = 0; cell < AREA; cell++) {
            float light = floor;
            float green = floor;
            float yellow = floor;
            float lightGreen = 0;
            float lightYellow = 0;
            float greenYellow = 0;
            int corner = ColourPlanes.corner(cell);
            for (ColourPlanes detail : details) {
                for (int pixel = 0; pixel < CELL * CELL; pixel++) {
                    int at = corner + pixel / CELL * ROW + pixel % CELL;
                    float l = detail.lightness()[at];
                    float g = detail.greenness()[at];
                    float y = detail.yellowness()[at];
                    light += l * l;
                    green += g * g;
                    yellow += y * y;
                    lightGreen += l * g;
                    lightYellow += l * y;
                    greenYellow += g * y;
                }
            }
            int at = firstChannel * AREA + cell;
            bytes[at] = strength(light / floor);
            bytes[at + AREA] = strength(green / floor);
            bytes[at + 2 * AREA] = strength(yellow / floor);
            bytes[at + 3 * AREA] = correlation(lightGreen, light, green);
            bytes[at + 4 * AREA] = correlation(lightYellow, light, yellow);
            bytes[at + 5 * AREA] = correlation(greenYellow, green, yellow);
        }
    }

    private static int strength(float ratio) {
        return Rgb.toByte(88 + 14 * Math.log(ratio));
    }

    private static int correlation(float product, float left, float right) {
        return Rgb.toByte(128 + 56 * product / Math.sqrt(left * right));
    }
}
