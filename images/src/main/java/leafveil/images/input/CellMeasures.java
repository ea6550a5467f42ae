package leafveil.images.input;

import static leafveil.images.input.ColourPlanes.CELL;
import static leafveil.images.input.ColourPlanes.ROW;

import leafveil.images.Rgb;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.LeafColours;

/** For each cell of a grid over a leaf: its colour, and measures of the spots and veins inside it. */
final class CellMeasures {
    static final int CHANNELS = 10;

    private static final int AREA = LeafGrid.SIDE * LeafGrid.SIDE;

    private CellMeasures() {}

    /** Bytes, channel by channel and then row by row. */
    static int[] of(Leaf leaf, float[] lightness) {
        int[] input = new int[CHANNELS * AREA];
        for (int cell = 0; cell < AREA; cell++) {
            describeColour(leaf, cell, input);
            describeTexture(lightness, cell, input);
        }
        return input;
    }

    /** Channels 0 to 5: mean luma, greenness and yellowness, the brownest and the yellowest pixel, and leaf cover. */
    private static void describeColour(Leaf leaf, int cell, int[] input) {
        float luma = 0;
        float green = 0;
        float yellow = 0;
        float leastGreen = 1;
        float mostYellow = -1;
        int cover = 0;
        for (int y = cell / LeafGrid.SIDE * CELL; y < (cell / LeafGrid.SIDE + 1) * CELL; y++) {
            for (int x = cell % LeafGrid.SIDE * CELL; x < (cell % LeafGrid.SIDE + 1) * CELL; x++) {
                int colour = leaf.picture().colourAt(x, y);
                float greenness = LeafColours.greenness(colour);
                float yellowness = LeafColours.yellowness(colour);
                luma += Rgb.luma(colour);
                green += greenness;
                yellow += yellowness;
                leastGreen = greenness < leastGreen ? greenness : leastGreen;
                mostYellow = yellowness > mostYellow ? yellowness : mostYellow;
                cover += leaf.mask().has(x, y) ? 1 : 0;
            }
        }
        int pixels = CELL * CELL;
        input[cell] = Rgb.toByte(20 + luma / pixels);
        input[AREA + cell] = Rgb.toByte(88 + 500 * green / pixels);
        input[2 * AREA + cell] = Rgb.toByte(80 + 350 * yellow / pixels);
        input[3 * AREA + cell] = Rgb.toByte(20 + 48 * Math.sqrt(100 * (green / pixels - leastGreen) + 0.1));
        input[4 * AREA + cell] = Rgb.toByte(20 + 48 * Math.sqrt(100 * (mostYellow - yellow / pixels) + 0.1));
        input[5 * AREA + cell] = Rgb.toByte(96 + 64.0 * cover / pixels);
    }

    /** Channels 6 to 9, from the curvatures of lightness: the darkest spot, the lightest spot, ridges and fine grain. */
    private static void describeTexture(float[] lightness, int cell, int[] input) {
        float dark = 0;
        float light = 0;
        float ridges = 0;
        float grain = 0;
        int corner = ColourPlanes.corner(cell);
        for (int y = 0; y < CELL; y++) {
            for (int at = corner + y * ROW; at < corner + y * ROW + CELL; at++) {
                float across = lightness[at - 2] + lightness[at + 2] - 2 * lightness[at];
                float down = lightness[at - 2 * ROW] + lightness[at + 2 * ROW] - 2 * lightness[at];
                float twist = lightness[at - ROW - 1]
                        + lightness[at + ROW + 1]
                        - lightness[at - ROW + 1]
                        - lightness[at + ROW - 1];
                float mean = (across + down) / 2;
                float spread = (float) Math.sqrt((across - down) * (across - down) / 4 + twist * twist);
                dark = mean - spread > dark ? mean - spread : dark;
                light = -mean - spread > light ? -mean - spread : light;
                ridges += spread;
                grain += Math.abs(lightness[at - 1]
                        + lightness[at + 1]
                        + lightness[at - ROW]
                        + lightness[at + ROW]
                        - 4 * lightness[at]);
            }
        }
        input[6 * AREA + cell] = Rgb.toByte(80 + 18 * Math.sqrt(dark));
        input[7 * AREA + cell] = Rgb.toByte(80 + 18 * Math.sqrt(light));
        input[8 * AREA + cell] = Rgb.toByte(64 + 22 * Math.sqrt(ridges / (CELL * CELL)));
        input[9 * AREA + cell] = Rgb.toByte(64 + 22 * Math.sqrt(grain / (CELL * CELL)));
    }
}
