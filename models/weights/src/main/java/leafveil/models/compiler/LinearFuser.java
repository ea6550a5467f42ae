package leafveil.models.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.compiler.Parameters.Role;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;

/** Fuses everything between two ReLUs into one stage, so that no truncation is needed there. */
public final class LinearFuser {
    private final FloatNetwork network;
    private final Parameters parameters;
    private final List<AffineMap> values = new ArrayList<>();
    private final List<FloatStage> stages = new ArrayList<>();

    private LinearFuser(FloatNetwork network, Parameters parameters) {
        this.network = network;
        this.parameters = parameters;
    }

    /** One stage for each ReLU, and a last one for the classifier. */
    public static List<FloatStage> fuse(FloatNetwork network, Parameters parameters) {
        var fuser = new LinearFuser(network, parameters);
        for (int index = 0; index < network.size(); index++) {
            fuser.values.add(fuser.valueOf(index));
        }
        fuser.stages.add(fuser.values.getLast().toStage());
        return List.copyOf(fuser.stages);
    }

    private AffineMap valueOf(int index) {
        Shape shape = network.shape(index);
        return switch (network.layer(index)) {
            case Layer.Input input ->
                AffineMap.of(0, shape, Padding.CIRCULAR)
                        .times(_ -> input.gain())
                        .plusByChannel(_ -> input.offset());
            case Layer.Conv conv ->
                values.get(conv.from())
                        .then(new Convolution(
                                conv.channels(), conv.groups(), conv.window(), parameters.get(index, Role.KERNEL)));
            case Layer.Pool pool -> values.get(pool.from()).then(Convolution.mean(shape.channels(), pool.window()));
            case Layer.Norm norm -> normalised(values.get(norm.from()), index);
            case Layer.Sum sum -> values.get(sum.left()).plus(values.get(sum.right()));
            case Layer.Blend blend -> blended(blend);
            case Layer.Concat concat ->
                concat.parts().stream()
                        .map(values::get)
                        .reduce(AffineMap::concat)
                        .orElseThrow();
            case Layer.Relu relu -> {
                QuantisedActivation fit = network.curve().trained();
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

    private AffineMap normalised(AffineMap value, int index) {
        float[] gain = parameters.get(index, Role.GAIN);
        float[] bias = parameters.get(index, Role.BIAS);
        float[] mean = parameters.get(index, Role.MEAN);
        float[] variance = parameters.get(index, Role.VARIANCE);
        return value.plusByChannel(c -> -mean[c])
                .times(c -> gain[c] / Math.sqrt((double) variance[c] + Layer.Norm.EPSILON))
                .plusByChannel(c -> bias[c]);
    }

    private AffineMap blended(Layer.Blend blend) {
        double[] blendWeights = parameters.blendWeights(network.firstBlendOf(blend.choice()));
        return IntStream.range(0, blendWeights.length)
                .filter(i -> blend.parts().get(i) != Layer.Blend.NOTHING)
                .mapToObj(i -> values.get(blend.parts().get(i)).times(_ -> blendWeights[i]))
                .reduce(AffineMap::plus)
                .orElseThrow();
    }
}
