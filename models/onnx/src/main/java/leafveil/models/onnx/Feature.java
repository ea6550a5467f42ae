package leafveil.models.onnx;

import leafveil.models.compiler.Affine;
import leafveil.models.compiler.Window;
import leafveil.models.plan.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Maps that depend on the photo: an affine map of earlier stages, then a clamp, then perhaps a max-pool. The last two
 * wait until a linear layer needs their result, so that a ReLU and a pool, in either order, share one circuit.
 */
final class Feature {
    private final Affine sums;
    private final Range bounds;
    private final @Nullable Window pool;
    private @Nullable Affine staged;

    Feature(Affine sums) {
        this(sums, Range.ALL, null);
    }

    private Feature(Affine sums, Range bounds, @Nullable Window pool) {
        this.sums = sums;
        this.bounds = bounds;
        this.pool = pool;
    }

    Shape shape() {
        return pool == null
                ? sums.shape()
                : pool.outputOf(sums.shape(), sums.shape().channels());
    }

    Feature clamped(Range range) {
        return new Feature(sums, new Range(range.clamp(bounds.low()), range.clamp(bounds.high())), pool);
    }

    Feature pooled(Window window, Stages stages) {
        return pool == null ? new Feature(sums, bounds, window) : new Feature(linear(stages), Range.ALL, window);
    }

    /** The values as an affine map, which takes a stage if anything is waiting. */
    Affine linear(Stages stages) {
        return pool == null && bounds.equals(Range.ALL) ? sums : staged(stages);
    }

    /** The same, such that a convolution over this window folds in exactly. */
    Affine linearUnder(Window window, Stages stages) {
        Affine linear = linear(stages);
        return linear.canTake(window) ? linear : staged(stages);
    }

    private Affine staged(Stages stages) {
        if (staged == null) {
            staged = stages.add(sums, bounds, pool);
        }
        return staged;
    }
}
