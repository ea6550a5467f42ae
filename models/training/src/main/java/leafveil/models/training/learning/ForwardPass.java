package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.nn.Activation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Parameters;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.compiler.Parameters.Slot;
import leafveil.models.compiler.Window;

/** One batch through a {@link FloatNetwork} on DJL. All its arrays belong to the manager that it is given. */
final class ForwardPass {

    /**
     * How a pass runs.
     *
     * @param training whether to track gradients, and to update the batch statistics
     * @param rounding whether activations are rounded as in the integer model
     */
    record Mode(boolean training, boolean rounding, Objective objective) {
        static final Mode USE = new Mode(false, true, Objective.PLAIN);
    }

    private final NDManager manager;
    private final FloatNetwork network;
    private final Parameters parameters;
    private final Mode mode;
    private final Minibatch batch;
    private final Map<Slot, NDArray> arrays = new LinkedHashMap<>();
    private final Map<String, NDArray> blendWeights = new HashMap<>();
    private final FeatureMaps[] values;

    ForwardPass(NDManager manager, FloatNetwork network, Parameters parameters, Mode mode, Minibatch batch) {
        this.manager = manager;
        this.network = network;
        this.parameters = parameters;
        this.mode = mode;
        this.batch = batch;
        values = new FeatureMaps[network.size()];
    }

    /** The class scores, as [photo, class]. */
    NDArray logits() {
        return valueAt(network.size() - 1).positions().squeeze(0);
    }

    FeatureMaps valueAt(int layer) {
        if (values[layer] == null) {
            values[layer] = compute(layer);
        }
        return values[layer];
    }

    /** The parameters that the pass has read. */
    Map<Slot, NDArray> arrays() {
        return arrays;
    }

    private FeatureMaps compute(int index) {
        return switch (network.layer(index)) {
            case Layer.Input input -> batch.scaled(manager, input);
            case Layer.Pool pool
            when PendingConv.tiles(pool.window()) ->
                valueAt(pool.from()).pooled(pool.window().rows().stride());
            case Layer.Conv _, Layer.Pool _ -> applied(List.of(filterAt(index).orElseThrow()));
            case Layer.Norm norm -> normalised(valueAt(norm.from()), index);
            case Layer.Sum sum -> valueAt(sum.left()).plus(valueAt(sum.right()));
            case Layer.Blend blend -> blended(blend);
            case Layer.Concat concat ->
                FeatureMaps.concat(concat.parts().stream().map(this::valueAt).toList());
            case Layer.Relu relu -> activated(valueAt(relu.from()));
            case Layer.Classifier classifier -> {
                NDArray means = valueAt(classifier.from()).positions().mean(new int[] {0}, true);
                NDArray matrix = array(index, Role.MATRIX, classifier.classes(), -1);
                yield FeatureMaps.byPosition(1, means.matMul(matrix.transpose()).add(array(index, Role.BIAS, -1)));
            }
        };
    }

    private FeatureMaps applied(List<PendingConv> filters) {
        return valueAt(filters.getFirst().source()).convolved(filters);
    }

    private Optional<PendingConv> filterAt(int index) {
        return switch (network.layer(index)) {
            case Layer.Conv conv -> {
                var own = new PendingConv(conv.from(), conv.window(), kernel(index, conv));
                // Multiplying two kernels is far less work than running a batch through the second.
                boolean merges = conv.window().equals(Window.POINT)
                        && network.layer(conv.from()) instanceof Layer.Conv inner
                        && conv.channels() <= inner.channels();
                yield merges ? filterAt(conv.from()).map(first -> first.then(own)) : Optional.of(own);
            }
            case Layer.Pool pool -> {
                int channels = network.shape(index).channels();
                int taps = pool.window().taps();
                yield Optional.of(new PendingConv(
                        pool.from(),
                        pool.window(),
                        manager.eye(channels).div(taps).broadcast(taps, channels, channels)));
            }
            default -> Optional.empty();
        };
    }

    /** As [tap, input channel, output channel], with zeros between groups. */
    private NDArray kernel(int index, Layer.Conv conv) {
        int taps = conv.window().taps();
        int groups = conv.groups();
        NDArray byTap = array(index, Role.KERNEL, conv.channels(), -1)
                .reshape(conv.channels(), -1, taps)
                .transpose(2, 1, 0);
        return groups == 1
                ? byTap
                : byTap.reshape(taps, 1, byTap.size(1), groups, -1)
                        .mul(manager.eye(groups).reshape(groups, 1, groups, 1))
                        .reshape(taps, -1, conv.channels());
    }

    /** The convolutions of one source are added up first, and run as one. */
    private FeatureMaps blended(Layer.Blend blend) {
        NDArray weights = blendWeights.computeIfAbsent(
                blend.choice(),
                choice -> mode.objective()
                        .blendWeights(
                                choice,
                                array(network.firstBlendOf(choice), Role.BLEND_LOGITS, -1)
                                        .softmax(0)));
        List<FeatureMaps> terms = new ArrayList<>();
        Map<Integer, List<PendingConv>> bySource = new LinkedHashMap<>();
        for (int i = 0; i < blend.parts().size(); i++) {
            int part = blend.parts().get(i);
            if (part != Layer.Blend.NOTHING) {
                NDArray share = weights.get(i);
                filterAt(part)
                        .filter(_ -> !isSourceIn(blend, part))
                        .ifPresentOrElse(
                                filter -> bySource.computeIfAbsent(filter.source(), _ -> new ArrayList<>())
                                        .add(filter.times(share)),
                                () -> terms.add(valueAt(part).times(share)));
            }
        }
        bySource.values().forEach(filters -> terms.add(applied(filters)));
        return terms.stream().reduce(FeatureMaps::plus).orElseThrow();
    }

    /** A skipped input has to be computed for the other parts anyway. */
    private boolean isSourceIn(Layer.Blend blend, int layer) {
        return blend.parts().stream()
                .anyMatch(part -> part != Layer.Blend.NOTHING
                        && network.layer(part) instanceof Layer.Conv conv
                        && conv.from() == layer);
    }

    private FeatureMaps normalised(FeatureMaps maps, int index) {
        return maps.withPositions(BatchNormalisation.normalised(
                maps.positions(),
                array(index, Role.GAIN, -1),
                array(index, Role.BIAS, -1),
                parameters.get(index, Role.MEAN),
                parameters.get(index, Role.VARIANCE),
                mode.training()));
    }

    /** Only the ReLU's quantisation is coarse enough to need simulating in training. */
    private FeatureMaps activated(FeatureMaps maps) {
        float reach = network.curve().reach();
        Supplier<NDArray> sums = () -> maps.positions().clip(-reach, reach);
        return switch (network.curve()) {
            case RELU -> rectified(maps);
            case LEAKY -> maps.withPositions(Activation.leakyRelu(sums.get(), ActivationFunction.LEAK));
            case SQUARE -> maps.withPositions(sums.get().square());
            case SIGMOID -> maps.withPositions(Activation.sigmoid(sums.get()));
            case TANH -> maps.withPositions(sums.get().tanh());
        };
    }

    private FeatureMaps rectified(FeatureMaps maps) {
        // The gradient of two ReLUs is quicker than that of a clip.
        NDArray sums = maps.positions();
        NDArray clamped = Activation.relu(sums).sub(Activation.relu(sums.sub(Layer.Relu.CEILING)));
        if (!mode.rounding()) {
            return maps.withPositions(clamped);
        }
        // The straight-through estimator.
        NDArray constant = clamped.stopGradient();
        return maps.withPositions(clamped.add(
                constant.div(Layer.Relu.STEP).round().muli(Layer.Relu.STEP).subi(constant)));
    }

    private NDArray array(int layer, Role role, long... shape) {
        return arrays.computeIfAbsent(new Slot(layer, role), slot -> {
            NDArray array = manager.create(parameters.get(layer, role)).reshape(shape);
            array.setRequiresGradient(mode.training() && mode.objective().learns(slot));
            return array;
        });
    }
}
