package leafveil.models.onnx.values;

import leafveil.models.compiler.AffineMap;
import leafveil.models.compiler.Window;
import leafveil.models.spec.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Maps that depend on the photo: an affine map of earlier stages, then a clamp, then perhaps a max-pool. The last two
 * wait until a linear layer needs their result, so that a ReLU and a pool, in either order, share one circuit.
 */
public final class LazyFeatureMap {
    private final AffineMap sums;
    private final Range bounds;
    private final @Nullable Window pool;
    private @Nullable AffineMap staged;

    public LazyFeatureMap(AffineMap sums) {
        this(sums, Range.ALL, null);
    }

    private LazyFeatureMap(AffineMap sums, Range bounds, @Nullable Window pool) {
        this.sums = sums;
        this.bounds = bounds;
        this.pool = pool;
    }

    public Shape shape() {
        return pool == null
                ? sums.shape()
                : pool.outputOf(sums.shape(), sums.shape().channels());
    }

    public LazyFeatureMap clamped(Range range) {
        return new LazyFeatureMap(sums, new Range(range.clamp(bounds.low()), range.clamp(bounds.high())), pool);
    }

    public LazyFeatureMap pooled(Window window, StageBuilder stages) {
        return pool == null
                ? new LazyFeatureMap(sums, bounds, window)
                : new LazyFeatureMap(linear(stages), Range.ALL, window);
    }

    /** The values as an affine map, which takes a stage if anything is waiting. */
    public AffineMap linear(StageBuilder stages) {
        return pool == null && bounds.equals(Range.ALL) ? sums : staged(stages);
    }

    /** The same, such that a convolution over this window fuses in exactly. */
    public AffineMap linearUnder(Window window, StageBuilder stages) {
        AffineMap linear = linear(stages);
        return linear.canTake(window) ? linear : staged(stages);
    }

    private AffineMap staged(StageBuilder stages) {
        if (staged == null) {
            staged = stages.add(sums, bounds, pool);
        }
        return staged;
    }
}
