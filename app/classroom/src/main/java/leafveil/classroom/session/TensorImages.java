package leafveil.classroom.session;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;

/** Numbers as pictures, enlarged so that each stays a sharp square. */
public final class TensorImages {
    private static final int SIDE = 384;
    private static final int WEIGHTS_SIDE = 24;
    private static final int GAP = 6;
    private static final int GAP_COLOUR = 0x8C959F;

    private TensorImages() {}

    /** Shares modulo 2^bits: the first four channels. */
    public static Picture ofShares(int[] values, Shape shape, int bits) {
        return mosaic(shape, i -> (int) (((values[i] & ((1L << bits) - 1)) * 256) >> bits));
    }

    /** The same channels of a tensor, each from black for its least value to white for its largest. */
    public static Picture ofTensor(int[] values, Shape shape) {
        List<IntSummaryStatistics> ranges = IntStream.range(0, shape.channels())
                .mapToObj(channel -> Arrays.stream(values, channel * shape.area(), (channel + 1) * shape.area())
                        .summaryStatistics())
                .toList();
        return mosaic(shape, i -> {
            IntSummaryStatistics range = ranges.get(i / shape.area());
            return (int) (255L * (values[i] - range.getMin()) / Math.max(1, range.getMax() - range.getMin()));
        });
    }

    /** The low bytes of a square's red, green and blue planes. */
    public static Picture ofPlanes(int[] values, int side) {
        int area = side * side;
        return ofColours(side, i -> Rgb.of(values[i] & 0xFF, values[area + i] & 0xFF, values[2 * area + i] & 0xFF));
    }

    /** A square of some of a model's weights. */
    public static Picture ofWeights(Model model) {
        int[] weights = IntStream.range(0, model.plan().stages().size())
                .mapToObj(model::weights)
                .flatMapToInt(stage -> IntStream.range(0, stage.channels())
                        .mapToObj(stage::filter)
                        .flatMapToInt(Arrays::stream))
                .limit(WEIGHTS_SIDE * WEIGHTS_SIDE)
                .toArray();
        double typical = Arrays.stream(weights).map(Math::abs).average().orElseThrow();
        return ofColours(WEIGHTS_SIDE, i -> signed(weights[i] / (2 * typical)));
    }

    /** Orange for −1, white for 0 and blue for 1. */
    public static int signed(double value) {
        return Rgb.mix(0xFFFFFF, value < 0 ? 0xD55E00 : 0x0072B2, Math.min(1, Math.abs(value)));
    }

    /** A square of colours, row by row. */
    public static Picture ofColours(int side, IntUnaryOperator colourOf) {
        int[] colours = IntStream.range(0, side * side).map(colourOf).toArray();
        return Picture.paint(SIDE, SIDE, (x, y) -> colours[y * side / SIDE * side + x * side / SIDE]);
    }

    public static int grey(int level) {
        return Rgb.of(level, level, level);
    }

    private static Picture mosaic(Shape shape, IntUnaryOperator levelOf) {
        int tile = (SIDE - GAP) / 2;
        int[] greys = IntStream.range(0, Math.min(4, shape.channels()) * shape.area())
                .map(levelOf)
                .map(TensorImages::grey)
                .toArray();
        return Picture.paint(SIDE, SIDE, (x, y) -> {
            int across = x % (tile + GAP);
            int down = y % (tile + GAP);
            int channel = (2 * (y / (tile + GAP)) + x / (tile + GAP)) % shape.channels();
            return across >= tile || down >= tile
                    ? GAP_COLOUR
                    : greys[
                            channel * shape.area()
                                    + down * shape.height() / tile * shape.width()
                                    + across * shape.width() / tile];
        });
    }
}
