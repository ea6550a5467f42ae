package leafveil.models.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Shape;

/** Folds everything between two ReLUs into one stage, so that no truncation is needed there. */
public final class Folder {
    private final Network network;
    private final Parameters parameters;
    private final List<Affine> values = new ArrayList<>();
    private final List<FloatStage> stages = new ArrayList<>();

    private Folder(Network network, Parameters parameters) {
        this.network = network;
        this.parameters = parameters;
    }

    /** One stage for each ReLU, and a last one for the classifier. */
    public static List<FloatStage> fold(Network network, Parameters parameters) {
        var folder = new Folder(network, parameters);
        for (int index = 0; index < network.size(); index++) {
            folder.values.add(folder.valueOf(index));
        }
        folder.stages.add(folder.values.getLast().toStage());
        return List.copyOf(folder.stages);
    }

    private Affine valueOf(int index) {
        Shape shape = network.shape(index);
        return switch (network.layer(index)) {
            case Layer.Input input ->
                Affine.of(0, shape, Padding.CIRCULAR).times(_ -> input.gain()).plusByChannel(_ -> input.offset());
            case Layer.Conv conv ->
                values.get(conv.from())
                        .then(new Convolution(
                                conv.channels(), conv.groups(), conv.window(), parameters.get(index, Role.KERNEL)));
            case Layer.Pool pool -> values.get(pool.from()).then(Convolution.mean(shape.channels(), pool.window()));
            case Layer.Norm norm -> normalised(values.get(norm.from()), index);
            case Layer.Sum sum -> values.get(sum.left()).plus(values.get(sum.right()));
            case Layer.Blend blend -> blended(blend);
            case Layer.Concat concat ->
                concat.parts().stream().map(values::get).reduce(Affine::concat).orElseThrow();
            case Layer.Relu relu -> {
                Fit fit = network.curve().trained();
                stages.add(fit.stageOf(values.get(relu.from())));
                yield fit.valuesOf(stages.size(), shape, Padding.CIRCULAR);
            }
            case Layer.Classifier classifier -> {
                Shape source = network.shape(classifier.from());
                float[] bias = parameters.get(index, Role.BIAS);
                yield values.get(classifier.from())
                        .then(Convolution.mean(source.channels(), Window.whole(source)))
                        .then(new Convolution(shape.channels(), 1, Window.POINT, parameters.get(index, Role.MATRIX)))
                        .plusByChannel(label -> bias[label]);
            }
        };
    }

    private Affine normalised(Affine value, int index) {
        float[] gain = parameters.get(index, Role.GAIN);
        float[] bias = parameters.get(index, Role.BIAS);
        float[] mean = parameters.get(index, Role.MEAN);
        float[] variance = parameters.get(index, Role.VARIANCE);
        return value.plusByChannel(c -> -mean[c])
                .times(c -> gain[c] / Math.sqrt((double) variance[c] + Layer.Norm.EPSILON))
                .plusByChannel(c -> bias[c]);
    }

    private Affine blended(Layer.Blend blend) {
        double[] shares = parameters.shares(network.firstBlendOf(blend.choice()));
        return IntStream.range(0, shares.length)
                .filter(i -> blend.parts().get(i) != Layer.Blend.NOTHING)
                .mapToObj(i -> values.get(blend.parts().get(i)).times(_ -> shares[i]))
                .reduce(Affine::plus)
                .orElseThrow();
    }
}
