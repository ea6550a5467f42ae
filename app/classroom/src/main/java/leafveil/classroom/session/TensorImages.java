package leafveil.classroom.session;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.models.spec.Shape;

/** Numbers as pictures, enlarged so that each stays a sharp square. */
public final class TensorImages {
    private static final int SIDE = 384;
    private static final int GAP = 6;
    private static final int GAP_COLOUR = 0x1A7F37;

    private TensorImages() {}

    /** Shares modulo 2^bits: the first four channels. */
    public static Picture ofShares(int[] values, Shape shape, int bits) {
        return mosaic(shape, i -> (int) (((values[i] & ((1L << bits) - 1)) * 256) >> bits));
    }

    /** The same channels of a tensor, each from black for zero to white for its largest value. */
    public static Picture ofTensor(int[] values, Shape shape) {
        int[] largest = IntStream.range(0, shape.channels())
                .map(channel -> Arrays.stream(values, channel * shape.area(), (channel + 1) * shape.area())
                        .reduce(1, Math::max))
                .toArray();
        return mosaic(shape, i -> (int) (255L * values[i] / largest[i / shape.area()]));
    }

    /** A square of colours, row by row. */
    public static Picture ofColours(int side, IntUnaryOperator colourOf) {
        return Picture.paint(SIDE, SIDE, (x, y) -> colourOf.applyAsInt(y * side / SIDE * side + x * side / SIDE));
    }

    public static int grey(int level) {
        return Rgb.of(level, level, level);
    }

    private static Picture mosaic(Shape shape, IntUnaryOperator levelOf) {
        int tile = (SIDE - GAP) / 2;
        return Picture.paint(SIDE, SIDE, (x, y) -> {
            int across = x % (tile + GAP);
            int down = y % (tile + GAP);
            int channel = (2 * (y / (tile + GAP)) + x / (tile + GAP)) % shape.channels();
            return across >= tile || down >= tile
                    ? GAP_COLOUR
                    : grey(levelOf.applyAsInt(channel * shape.area()
                            + down * shape.height() / tile * shape.width()
                            + across * shape.width() / tile));
        });
    }
}
