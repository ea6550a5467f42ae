package leafveil.models.onnx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import leafveil.models.compiler.Affine;
import leafveil.models.compiler.Fit;
import leafveil.models.compiler.FloatStage;
import leafveil.models.compiler.Quantiser;
import leafveil.models.compiler.Slide;
import leafveil.models.compiler.Window;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Shape;
import leafveil.models.plan.Stage;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;
import org.jspecify.annotations.Nullable;

/** The integer model so far. It runs calibration photos as it grows, to learn the range that each stage must cover. */
final class Stages {
    /** The error that rounding a stage's weights may add to an activation, in its steps. */
    private static final double ROUNDING_NOISE = 0.3;

    /** Other photos reach further than the calibration photos did. */
    private static final double HEADROOM = 1.15;

    private static final double LEAST_SPAN = 1e-3;

    /** A stage whose sums would not fit a ring. Fewer bits may help. */
    static final class TooWideException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        TooWideException(IllegalArgumentException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final Model.Builder model;
    private final int bits;

    /** For each photo, all tensors so far. */
    private final List<List<int[]>> photos;

    private int tensors = 1;

    Stages(Shape input, List<int[]> calibration, int bits) {
        model = new Model.Builder(input);
        this.bits = bits;
        photos = calibration.stream()
                .<List<int[]>>map(photo -> new ArrayList<>(List.of(photo)))
                .toList();
    }

    /** Adds a stage that clamps and pools. It counts from the lowest value, so negative ones pass through its ReLU too. */
    Affine add(Affine sums, Range bounds, @Nullable Window pool) {
        Range seen = rangeOf(sums);
        double spare = (HEADROOM - 1) * (seen.high() - seen.low()) / 2;
        double low = Double.isFinite(bounds.low()) && bounds.low() > seen.low() - 2 * (seen.high() - seen.low())
                ? bounds.low()
                : bounds.clamp(seen.low() - spare);
        double high = bounds.clamp(low + Math.max(LEAST_SPAN, HEADROOM * (seen.high() - low)));
        if (high <= low) {
            throw new IllegalArgumentException("a clip before it leaves nothing of the photo");
        }
        return add(sums, Fit.relu(low, high, bits), pool);
    }

    /** Adds a stage for a curve, which is fitted to how far the sums reach from zero, and to the bits. */
    Affine add(Affine sums, BiFunction<Double, Integer, Fit> curve) {
        Range seen = rangeOf(sums);
        return add(sums, curve.apply(Math.max(LEAST_SPAN, HEADROOM * Math.max(-seen.low(), seen.high())), bits), null);
    }

    private Affine add(Affine sums, Fit fit, @Nullable Window pool) {
        FloatStage stage = fit.stageOf(sums);
        Quantiser.Rounded rounded = Quantiser.forSteps(stage, fit.step(), ROUNDING_NOISE, model::maxOf);
        Activation alone = fit.atShift().apply(rounded.shift());
        Activation activation = pool != null && alone instanceof Activation.Relu relu
                ? new Activation.MaxPool(
                        relu,
                        axis(pool.rows(), sums.shape().height()),
                        axis(pool.columns(), sums.shape().width()))
                : alone;
        Shape output;
        try {
            output = model.add(stage.links(), rounded.weights(), activation);
        } catch (IllegalArgumentException e) {
            throw new TooWideException(e);
        }
        photos.parallelStream().forEach(photo -> photo.add(activation.apply(sums(stage, rounded.weights(), photo))));
        return fit.valuesOf(tensors++, output, Padding.ZERO);
    }

    private static Axis axis(Slide slide, int length) {
        return new Axis(length, slide.kernel(), slide.stride(), slide.before(), slide.after(), Padding.ZERO);
    }

    /** Over the calibration photos. */
    Range rangeOf(Affine values) {
        FloatStage stage = values.toStage();
        double unit = Quantiser.fineUnit(stage, model::maxOf);
        Weights weights = Quantiser.inUnits(stage, unit, 0);
        var seen = photos.parallelStream()
                .flatMapToInt(photo -> Arrays.stream(sums(stage, weights, photo)))
                .summaryStatistics();
        return new Range(seen.getMin() * unit, seen.getMax() * unit);
    }

    private static int[] sums(FloatStage stage, Weights weights, List<int[]> tensors) {
        return weights.apply(
                new Stage(
                        weights.channels(),
                        stage.links(),
                        Stage.MAX_WEIGHT_BITS,
                        Stage.MAX_RING_BITS,
                        new Activation.None()),
                tensors);
    }

    Model finish(Affine scores, Identity identity) {
        return Quantiser.finish(model, scores.toStage(), identity);
    }
}
