package leafveil.models.training.encoder;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.compiler.Layer;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.weights.encoder.Dense;
import leafveil.models.weights.encoder.Encoder;

/** An encoder's layers as they are trained, with separate batch norms, and their fusion. */
final class EncoderLayers {
    /** The quadratic that stands for a ReLU, from Ishiyama and others. */
    static final float CONSTANT = 0.563059f;

    static final float LINEAR = 0.5f;
    static final float QUADRATIC = 0.078047f;

    /** Weights by input and output, and a bias for each output or for each token's. */
    @SuppressWarnings("ArrayRecordComponent") // Arrays are told apart by identity.
    record Linear(int inputs, float[] weights, float[] biases) {
        int outputs() {
            return weights.length / inputs;
        }

        Dense dense() {
            return Dense.of(
                    inputs,
                    outputs(),
                    (input, output) -> weights[input * outputs() + output],
                    (token, output) -> biases[(token * outputs() + output) % biases.length]);
        }
    }

    /** Batch normalisation. */
    @SuppressWarnings("ArrayRecordComponent") // Arrays are told apart by identity.
    record Norm(float[] gains, float[] biases, float[] means, float[] variances) {
        double gain(int channel) {
            return gains[channel] / Math.sqrt((double) variances[channel] + Layer.Norm.EPSILON);
        }

        double offset(int channel) {
            return biases[channel] - gain(channel) * means[channel];
        }

        Dense into(Linear next) {
            return next.dense().after(this::gain, this::offset);
        }
    }

    /** One block. The norm {@code attention} has a channel for each head, and stands where softmax would. */
    record Block(
            Norm first,
            Linear query,
            Linear value,
            Norm attention,
            Linear output,
            Norm second,
            Linear expand,
            Linear contract) {
        /** Three norms, and the activation's factor of the square. */
        static final int LEVELS_FUSED = 4;

        /** Half of the attention's gain goes into the queries, and its sign into the values. The activation becomes a bare square. */
        Encoder.Block fused() {
            int each = query.outputs() / attention.gains.length;
            IntToDoubleFunction sign = head -> Math.copySign(1, attention.gain(head));
            return new Encoder.Block(
                    first.into(query)
                            .before(
                                    output -> Math.sqrt(Math.abs(attention.gain(output / each)) / PatchTokens.COUNT),
                                    _ -> 0),
                    first.into(value).before(output -> sign.applyAsDouble(output / each), _ -> 0),
                    IntStream.range(0, attention.gains.length)
                            .mapToObj(head -> sign.applyAsDouble(head) * attention.offset(head) / PatchTokens.COUNT)
                            .toList(),
                    output.dense(),
                    second.into(expand).before(_ -> Math.sqrt(QUADRATIC), _ -> LINEAR / (2.0 * QUADRATIC)),
                    contract.dense().after(_ -> 1, _ -> CONSTANT - LINEAR * LINEAR / (4.0 * QUADRATIC)));
        }
    }

    /** Every array, in the order in which they were made. */
    final List<float[]> arrays = new ArrayList<>();

    final CkksModelSpec spec;
    final Norm input;
    final Linear embedding;
    final List<Block> blocks;
    final Norm last;
    final Linear classifier;

    private final Random random;

    EncoderLayers(CkksModelSpec spec, long seed) {
        this.spec = spec;
        random = new Random(seed);
        int width = spec.width();
        input = norm(PatchTokens.FEATURES);
        embedding = linear(PatchTokens.FEATURES, width, PatchTokens.COUNT);
        blocks = Stream.generate(() -> new Block(
                        norm(width),
                        linear(width, width, 1),
                        linear(width, width, 1),
                        norm(spec.heads()),
                        linear(width, width, 1),
                        norm(width),
                        linear(width, spec.hidden(), 1),
                        linear(spec.hidden(), width, 1)))
                .limit(spec.blocks())
                .toList();
        last = norm(width);
        classifier = linear(width, spec.metadata().classes().size(), 1);
    }

    Encoder fused() {
        return new Encoder(
                spec, input.into(embedding), blocks.stream().map(Block::fused).toList(), last.into(classifier));
    }

    /** The multiplicative levels that fusing saves: each block's, and the norms at both ends. */
    int levelsFused() {
        return blocks.size() * Block.LEVELS_FUSED + 2;
    }

    private Linear linear(int inputs, int outputs, int biasRows) {
        return new Linear(
                inputs,
                array(inputs * outputs, () -> random.nextGaussian() / Math.sqrt(inputs)),
                array(biasRows * outputs, () -> 0));
    }

    private Norm norm(int channels) {
        return new Norm(
                array(channels, () -> 1), array(channels, () -> 0), array(channels, () -> 0), array(channels, () -> 1));
    }

    private float[] array(int length, DoubleSupplier value) {
        float[] array = new float[length];
        IntStream.range(0, length).forEach(i -> array[i] = (float) value.getAsDouble());
        arrays.add(array);
        return array;
    }
}
