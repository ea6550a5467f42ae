package leafveil.models.weights.encoder;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Require;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.weights.ClearModel;

/** A patch embedding, blocks of attention and a quadratic layer, and a classifier whose mean over the tokens is the logits. */
public record Encoder(CkksModelSpec spec, Dense embedding, List<Block> blocks, Dense classifier) implements ClearModel {
    /** One block, in which keys are the queries. {@code shifts} is what is left, for each head, of the norm that stands for softmax. */
    public record Block(Dense query, Dense value, List<Double> shifts, Dense output, Dense expand, Dense contract) {
        <M> M apply(MatrixArithmetic<M> math, M input) {
            List<M> queries = math.split(math.apply(query, input), shifts.size());
            List<M> values = math.split(math.apply(value, input), shifts.size());
            List<M> heads = IntStream.range(0, shifts.size())
                    .mapToObj(head ->
                            math.times(math.plus(math.gram(queries.get(head)), shifts.get(head)), values.get(head)))
                    .toList();
            M attended = math.plus(input, math.apply(output, math.join(heads)));
            return math.plus(attended, math.apply(contract, math.square(math.apply(expand, attended))));
        }
    }

    public Encoder {
        blocks = List.copyOf(blocks);
    }

    /** What the classifier reads. */
    public <M> M features(MatrixArithmetic<M> math, M tokens) {
        M features = math.apply(embedding, tokens);
        math.endLayer();
        for (Block block : blocks) {
            features = block.apply(math, features);
            math.endLayer();
        }
        return features;
    }

    public double[] logits(int[] input) {
        spec.requireInput(input);
        var math = new ClearArithmetic();
        double[][] byToken = math.apply(classifier, features(math, PatchTokens.of(input)));
        return IntStream.range(0, classifier.outputs())
                .mapToDouble(label -> Arrays.stream(byToken)
                                .mapToDouble(token -> token[label])
                                .sum()
                        / byToken.length)
                .toArray();
    }

    /** The multiplicative depth. */
    public int depth() {
        var depth = new DepthCounter();
        return depth.apply(classifier, features(depth, 0));
    }

    @Override
    public ModelSpec spec(OutputPolicy policy) {
        Require.that(
                policy.includes(OutputPolicy.SCORES),
                spec.metadata().name() + " always releases its scores, so it cannot be served under the policy "
                        + policy);
        return spec;
    }

    @Override
    public ModelOutput answer(int[] input, OutputPolicy policy) {
        return spec.answerOf(logits(input));
    }

    public Encoder with(Calibration calibration, int scaleBits) {
        return new Encoder(
                new CkksModelSpec(spec.metadata(), calibration, spec.width(), spec.heads(), spec.blocks(), scaleBits),
                embedding,
                blocks,
                classifier);
    }
}
