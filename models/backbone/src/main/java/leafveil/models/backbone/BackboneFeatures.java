package leafveil.models.backbone;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Shape;

/**
 * From tokens to a model's input: a grid of the last block's patches, and then pooled vectors, reshaped into channels of
 * the same size. Nothing here was fitted to any photo.
 */
public final class BackboneFeatures {
    public static final Shape GRID = new Shape(192, 8, 8);
    public static final Shape POOLED = new Shape(6 * DinoV2.WIDTH / GRID.area(), GRID.height(), GRID.width());
    public static final Shape SHAPE = new Shape(GRID.channels() + POOLED.channels(), GRID.height(), GRID.width());

    private static final int ZERO = 128;
    private static final int STEPS_PER_DEVIATION = 32;

    private BackboneFeatures() {}

    static byte[] of(IntFunction<BlockOutput> afterBlock) {
        BlockOutput last = afterBlock.apply(12);
        BlockOutput ninth = afterBlock.apply(9);
        ByteBuffer bytes = ByteBuffer.allocate(SHAPE.size());
        Stream.of(
                        compressed(last.grid(GRID.channels(), GRID.width())),
                        compressed(last.classToken()),
                        compressed(afterBlock.apply(10).classToken()),
                        compressed(last.mean()),
                        compressed(ninth.mean()),
                        ninth.logVariance(),
                        compressed(afterBlock.apply(6).mean()))
                .flatMapToDouble(BackboneFeatures::normalised)
                .forEach(value -> bytes.put(
                        (byte) Math.clamp(ZERO + Math.round(STEPS_PER_DEVIATION * value), 0, Plan.INPUT_MAX)));
        return bytes.array();
    }

    /** The inverse hyperbolic sine, so that a few large channels fit a byte beside the others. */
    private static double[] compressed(double[] values) {
        return normalised(values)
                .map(value -> Math.log(value + Math.sqrt(value * value + 1)))
                .toArray();
    }

    private static DoubleStream normalised(double[] values) {
        double rootMeanSquare = Math.sqrt(
                Arrays.stream(values).map(value -> value * value).average().orElseThrow() + 1e-12);
        return Arrays.stream(values).map(value -> value / rootMeanSquare);
    }
}
