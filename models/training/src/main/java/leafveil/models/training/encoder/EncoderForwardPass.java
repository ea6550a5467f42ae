package leafveil.models.training.encoder;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;
import leafveil.models.compiler.Layer;
import leafveil.models.spec.Plan;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.training.learning.BatchNormalisation;
import leafveil.models.training.learning.FeatureMaps;
import leafveil.models.training.learning.Minibatch;
import leafveil.models.training.learning.Torch;

/** One batch through the unfused encoder on DJL, as [photo, token, feature]. */
final class EncoderForwardPass {
    /** The arrays that were read, by identity, as they stand in the graph. */
    final IdentityHashMap<float[], NDArray> learned = new IdentityHashMap<>();

    private final NDManager manager;
    private final EncoderLayers layers;
    private final boolean training;

    EncoderForwardPass(NDManager manager, EncoderLayers layers, boolean training) {
        this.manager = manager;
        this.layers = layers;
        this.training = training;
    }

    /** As [photo, class]. */
    NDArray logits(Minibatch batch) {
        NDArray features = linear(layers.embedding, normalised(layers.input, tokens(batch)));
        for (EncoderLayers.Block block : layers.blocks) {
            features = features.add(attention(block, normalised(block.first(), features)));
            NDArray hidden = linear(block.expand(), normalised(block.second(), features));
            NDArray activated = Torch.times(hidden, EncoderLayers.QUADRATIC)
                    .add(EncoderLayers.LINEAR)
                    .mul(hidden)
                    .add(EncoderLayers.CONSTANT);
            features = features.add(linear(block.contract(), activated));
        }
        return linear(layers.classifier, normalised(layers.last, features)).mean(new int[] {1});
    }

    /** What {@link PatchTokens#of} computes. */
    private NDArray tokens(Minibatch batch) {
        FeatureMaps grid = batch.scaled(manager, new Layer.Input(Plan.INPUT_GAIN, Plan.INPUT_OFFSET));
        NDArray means = grid.pooled(PatchTokens.PATCH).positions();
        NDArray squares = grid.withPositions(grid.positions().square())
                .pooled(PatchTokens.PATCH)
                .positions();
        return means.concat(squares.sub(means.square()).add(PatchTokens.EPSILON).sqrt(), 2)
                .transpose(1, 0, 2);
    }

    private NDArray attention(EncoderLayers.Block block, NDArray input) {
        long photos = input.size(0);
        UnaryOperator<NDArray> split = all ->
                all.reshape(photos, PatchTokens.COUNT, layers.spec.heads(), -1).transpose(0, 2, 1, 3);
        NDArray queries = split.apply(linear(block.query(), input));
        NDArray scores = queries.matMul(queries.transpose(0, 1, 3, 2));
        NDArray weights =
                normalised(block.attention(), scores.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2);
        NDArray heads = Torch.times(weights, 1.0 / PatchTokens.COUNT).matMul(split.apply(linear(block.value(), input)));
        return linear(block.output(), heads.transpose(0, 2, 1, 3).reshape(photos, PatchTokens.COUNT, -1));
    }

    private NDArray linear(EncoderLayers.Linear layer, NDArray input) {
        return input.matMul(array(layer.weights()).reshape(layer.inputs(), -1))
                .add(array(layer.biases()).reshape(-1, layer.outputs()));
    }

    private NDArray normalised(EncoderLayers.Norm norm, NDArray input) {
        return BatchNormalisation.normalised(
                input, array(norm.gains()), array(norm.biases()), norm.means(), norm.variances(), training);
    }

    private NDArray array(float[] values) {
        NDArray array = manager.create(values);
        array.setRequiresGradient(training);
        learned.put(values, array);
        return array;
    }
}
