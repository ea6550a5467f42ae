package leafveil.sdk.diagnosis;

import java.util.List;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.models.spec.ModelOutput;

/**
 * A Grad-CAM, and the part of the photo that it covers, in fractions of the photo's width and height.
 *
 * @param cells row by row, from 0 to {@link #HOTTEST}
 */
public record HeatMap(int columns, List<Integer> cells, double left, double top, double width, double height) {
    public static final int HOTTEST = (1 << ModelOutput.MAP_BITS) - 1;

    /** The opacity at which both the leaf and the map can be made out. */
    public static final double USUAL_OPACITY = 0.6;

    /** Each is lighter than the one before, so the scale reads the same to colour-blind eyes and in grey print. */
    private static final int[] COLOURS = {0x08061E, 0x420A68, 0x932667, 0xDD513A, 0xFCA50A, 0xFCFFA4};

    public HeatMap {
        cells = List.copyOf(cells);
    }

    static HeatMap of(int columns, List<Integer> cells, PhotoRegion region) {
        return new HeatMap(columns, cells, region.left(), region.top(), region.width(), region.height());
    }

    public int rows() {
        return cells.size() / columns;
    }

    /** The colour of a heat from 0 to 1. */
    public static int colourOf(double heat) {
        double place = Math.clamp(heat, 0, 1) * (COLOURS.length - 1);
        int below = Math.min((int) place, COLOURS.length - 2);
        return Rgb.mix(COLOURS[below], COLOURS[below + 1], place - below);
    }

    /** The photo, at any size, with the map over it. */
    public Picture over(Picture photo, double opacity) {
        return Picture.paint(
                photo.width(),
                photo.height(),
                (x, y) -> Rgb.mix(
                        photo.colourAt(x, y),
                        colourOf(heatAt((x + 0.5) / photo.width(), (y + 0.5) / photo.height())),
                        opacity));
    }

    /** From 0 to 1, between the cells' centres. It fades out beyond the map, where the model saw nothing. */
    double heatAt(double across, double down) {
        double x = (across - left) / width * columns - 0.5;
        double y = (down - top) / height * rows() - 0.5;
        int column = (int) Math.floor(x);
        int row = (int) Math.floor(y);
        return between(
                        between(cell(row, column), cell(row, column + 1), x - column),
                        between(cell(row + 1, column), cell(row + 1, column + 1), x - column),
                        y - row)
                / HOTTEST;
    }

    private int cell(int row, int column) {
        return row < 0 || row >= rows() || column < 0 || column >= columns ? 0 : cells.get(row * columns + column);
    }

    private static double between(double from, double to, double fraction) {
        return from + fraction * (to - from);
    }
}
