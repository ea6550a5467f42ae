package leafveil.models.onnx.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import leafveil.models.compiler.AffineMap;
import leafveil.models.compiler.FloatStage;
import leafveil.models.compiler.QuantisedActivation;
import leafveil.models.compiler.Quantiser;
import leafveil.models.compiler.Window;
import leafveil.models.compiler.WindowAxis;
import leafveil.models.spec.Activation;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.spec.Stage;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;
import org.jspecify.annotations.Nullable;

/** The integer model so far. It runs calibration photos as it grows, to learn the range that each stage must cover. */
public final class StageBuilder {
    /** The error that rounding a stage's weights may add to an activation, in its steps. */
    private static final double ROUNDING_NOISE = 0.3;

    /** Other photos reach further than the calibration photos did. */
    private static final double HEADROOM = 1.15;

    private static final double MIN_SPAN = 1e-3;

    /** A stage whose sums would not fit a ring. Fewer bits may help. */
    public static final class TooWideException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        public TooWideException(IllegalArgumentException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final Model.Builder model;
    private final int bits;

    /** For each photo, all tensors so far. */
    private final List<List<int[]>> photos;

    private int tensors = 1;

    public StageBuilder(Shape input, List<int[]> calibration, int bits) {
        model = new Model.Builder(input);
        this.bits = bits;
        photos = calibration.stream()
                .<List<int[]>>map(photo -> new ArrayList<>(List.of(photo)))
                .toList();
    }

    /**
     * Adds a stage that clamps and pools. Its values are offset by the lowest one, so negative ones pass through its
     * ReLU too.
     */
    public AffineMap add(AffineMap sums, Range bounds, @Nullable Window pool) {
        Range seen = rangeOf(sums);
        double spare = (HEADROOM - 1) * (seen.high() - seen.low()) / 2;
        double low = Double.isFinite(bounds.low()) && bounds.low() > seen.low() - 2 * (seen.high() - seen.low())
                ? bounds.low()
                : bounds.clamp(seen.low() - spare);
        double high = bounds.clamp(low + Math.max(MIN_SPAN, HEADROOM * (seen.high() - low)));
        if (high <= low) {
            throw new IllegalArgumentException("a clip before it leaves nothing of the photo");
        }
        return add(sums, QuantisedActivation.relu(low, high, bits), pool);
    }

    /** Adds a stage for a smooth activation, fitted to the range of the sums and to the bit width. */
    public AffineMap add(AffineMap sums, BiFunction<Double, Integer, QuantisedActivation> curve) {
        Range seen = rangeOf(sums);
        return add(sums, curve.apply(Math.max(MIN_SPAN, HEADROOM * Math.max(-seen.low(), seen.high())), bits), null);
    }

    private AffineMap add(AffineMap sums, QuantisedActivation fit, @Nullable Window pool) {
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
            output = model.add(stage.convs(), rounded.weights(), activation);
        } catch (IllegalArgumentException e) {
            throw new TooWideException(e);
        }
        photos.parallelStream().forEach(photo -> photo.add(activation.apply(sums(stage, rounded.weights(), photo))));
        return fit.valuesOf(tensors++, output, Padding.ZERO);
    }

    private static ConvAxis axis(WindowAxis sliding, int length) {
        return new ConvAxis(
                length, sliding.kernel(), sliding.stride(), sliding.before(), sliding.after(), Padding.ZERO);
    }

    /** Over the calibration photos. */
    public Range rangeOf(AffineMap values) {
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
                        stage.convs(),
                        Stage.MAX_WEIGHT_BITS,
                        Stage.MAX_RING_BITS,
                        new Activation.None()),
                tensors);
    }

    public Model finish(AffineMap scores, ModelMetadata metadata) {
        return Quantiser.finish(model, scores.toStage(), metadata);
    }
}
