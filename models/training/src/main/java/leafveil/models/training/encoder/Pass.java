package leafveil.models.training.encoder;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;
import leafveil.models.compiler.Layer;
import leafveil.models.encoder.Tokens;
import leafveil.models.training.learning.Batch;
import leafveil.models.training.learning.Maps;
import leafveil.models.training.learning.Norms;
import leafveil.models.training.learning.Torch;

/** One batch through the unfolded encoder on DJL, as [photo, token, feature]. */
final class Pass {
    /** The arrays that were read, by identity, as they stand in the graph. */
    final IdentityHashMap<float[], NDArray> learned = new IdentityHashMap<>();

    private final NDManager manager;
    private final Layers layers;
    private final boolean training;

    Pass(NDManager manager, Layers layers, boolean training) {
        this.manager = manager;
        this.layers = layers;
        this.training = training;
    }

    /** As [photo, class]. */
    NDArray logits(Batch batch) {
        NDArray features = linear(layers.embedding, normalised(layers.input, tokens(batch)));
        for (Layers.Block block : layers.blocks) {
            features = features.add(attention(block, normalised(block.first(), features)));
            NDArray hidden = linear(block.expand(), normalised(block.second(), features));
            NDArray activated = Torch.times(hidden, Layers.QUADRATIC)
                    .add(Layers.LINEAR)
                    .mul(hidden)
                    .add(Layers.CONSTANT);
            features = features.add(linear(block.contract(), activated));
        }
        return linear(layers.classifier, normalised(layers.last, features)).mean(new int[] {1});
    }

    /** What {@link Tokens#of} computes. */
    private NDArray tokens(Batch batch) {
        Maps grid = batch.scaled(manager, new Layer.Input(Tokens.GAIN, Tokens.OFFSET));
        NDArray means = grid.pooled(Tokens.PATCH).positions();
        NDArray squares = grid.withPositions(grid.positions().square())
                .pooled(Tokens.PATCH)
                .positions();
        return means.concat(squares.sub(means.square()).add(Tokens.EPSILON).sqrt(), 2)
                .transpose(1, 0, 2);
    }

    private NDArray attention(Layers.Block block, NDArray input) {
        long photos = input.size(0);
        UnaryOperator<NDArray> split = all ->
                all.reshape(photos, Tokens.COUNT, layers.plan.heads(), -1).transpose(0, 2, 1, 3);
        NDArray queries = split.apply(linear(block.query(), input));
        NDArray scores = queries.matMul(queries.transpose(0, 1, 3, 2));
        NDArray weights =
                normalised(block.attention(), scores.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2);
        NDArray heads = Torch.times(weights, 1.0 / Tokens.COUNT).matMul(split.apply(linear(block.value(), input)));
        return linear(block.output(), heads.transpose(0, 2, 1, 3).reshape(photos, Tokens.COUNT, -1));
    }

    private NDArray linear(Layers.Linear layer, NDArray input) {
        return input.matMul(array(layer.weights()).reshape(layer.inputs(), -1))
                .add(array(layer.biases()).reshape(-1, layer.outputs()));
    }

    private NDArray normalised(Layers.Norm norm, NDArray input) {
        return Norms.normalised(
                input, array(norm.gains()), array(norm.biases()), norm.means(), norm.variances(), training);
    }

    private NDArray array(float[] values) {
        NDArray array = manager.create(values);
        array.setRequiresGradient(training);
        learned.put(values, array);
        return array;
    }
}
