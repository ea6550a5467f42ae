package leafveil.models.training.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.util.Utils;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.FloatStage;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.LinearFuser;
import leafveil.models.compiler.Parameters;
import leafveil.models.compiler.Quantiser;
import leafveil.models.families.Architecture;
import leafveil.models.families.Block;
import leafveil.models.families.Branch;
import leafveil.models.families.Cell;
import leafveil.models.families.ResNet;
import leafveil.models.families.Seesaw;
import leafveil.models.families.Sphynx;
import leafveil.models.families.Vgg;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Shape;
import leafveil.models.training.data.Sample;
import leafveil.models.weights.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Training runs a network in frequencies on DJL, and the compiler composes its kernels in space. They must agree. */
class CompilerTest {
    private static final ModelMetadata IDENTITY =
            new ModelMetadata("test", "none", "any", "random", List.of("a", "b", "c"));
    private static final Shape INPUT = new Shape(3, 16, 16);

    private final Random random = new Random(1);

    static Stream<Architecture> architectures() {
        var pools = new Cell(
                Collections.nCopies(Cell.NODES, new Cell.Node(Cell.Operation.POOL_3, 0, Cell.Operation.DILATED_5, 1)));
        List<Block> blocks = List.of(
                new Block.Sampling(6, Block.Gate.RELU, Branch.named(List.of("skip", "pool-5", "cross-3"))),
                new Block.Sampling(8, Block.Gate.LINEAR, Branch.named(List.of("point", "conv-3"))),
                new Block.Aggregation(8),
                new Block.Aggregation(8));
        return Stream.of(
                new Sphynx(1, 4, List.of(0, 2)),
                new Sphynx(1, 3, List.of(1, 2), pools, pools),
                Seesaw.of(8, 1, 1, Block.Gate.RELU, Branch.ALL),
                new Seesaw(4, blocks, true, false),
                new Seesaw(4, blocks, false, true),
                new Vgg(2, List.of(1, 2, 4)),
                new ResNet(2, 1));
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void everyFoldedActivationEqualsTheTrainedOneBordersIncluded(Architecture architecture) {
        FloatNetwork network = architecture.build(INPUT, 3);
        Parameters parameters = parameters(network);
        Sample sample = sample();

        List<double[]> fused = evaluate(LinearFuser.fuse(network, parameters), sample.input(INPUT));

        try (NDManager manager = Torch.newManager()) {
            var forward = new ForwardPass(
                    manager,
                    network,
                    parameters,
                    new ForwardPass.Mode(false, false, Objective.PLAIN),
                    Minibatch.plain(INPUT, List.of(sample)));
            int stage = 0;
            for (int layer = 0; layer < network.size(); layer++) {
                if (network.layer(layer) instanceof Layer.Relu || network.layer(layer) instanceof Layer.Classifier) {
                    double[] trained = doubles(forward.valueAt(layer)
                            .positions()
                            .transpose(2, 1, 0)
                            .flatten());
                    assertThat(Arrays.stream(trained).distinct().count()).isGreaterThan(trained.length / 8);
                    assertThat(fused.get(++stage)).containsExactly(trained, within(1e-3));
                }
            }
            assertThat(stage).isEqualTo(fused.size() - 1);
        }
    }

    @ParameterizedTest
    @MethodSource("architectures")
    void theIntegerModelFollowsTheFloatOneAndTeachesWhatItSays(Architecture architecture) {
        FloatNetwork network = architecture.build(INPUT, 3);
        Parameters parameters = parameters(network);
        List<FloatStage> stages = LinearFuser.fuse(network, parameters);
        Model model = Quantiser.quantise(IDENTITY, network, parameters);
        Sample sample = sample();
        double step = model.plan().calibration().scoreStep();
        double[] logits = Arrays.stream(model.evaluate(sample.input(INPUT)))
                .mapToDouble(score -> score * step)
                .toArray();

        assertThat(model.plan().relus()).isEqualTo(architecture.relus(INPUT));
        assertThat(logits)
                .containsExactly(evaluate(stages, sample.input(INPUT)).getLast(), within(2.0 * Layer.Relu.STEP));
        try (NDManager manager = Torch.newManager()) {
            assertThat(doubles(new Teacher(model).logits(manager, Minibatch.plain(INPUT, List.of(sample)))))
                    .containsExactly(logits, within(0.02));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theIntegerModelFollowsTheTrainedOneWithEveryActivation(ActivationFunction curve) {
        FloatNetwork network = Seesaw.of(8, 1, 0, Block.Gate.RELU, Branch.named(List.of("conv-3")))
                .build(INPUT, 3);
        network.setActivation(curve);
        Parameters parameters = parameters(network);
        Model model = Quantiser.quantise(IDENTITY, network, parameters);
        Sample sample = sample();

        double[] logits = Arrays.stream(model.evaluate(sample.input(INPUT)))
                .mapToDouble(score -> score * model.plan().calibration().scoreStep())
                .toArray();

        try (NDManager manager = Torch.newManager()) {
            var forward = new ForwardPass(
                    manager, network, parameters, ForwardPass.Mode.USE, Minibatch.plain(INPUT, List.of(sample)));
            assertThat(doubles(forward.logits())).containsExactly(logits, within(0.15));
        }
    }

    @Test
    void djlStartsOfflineAndWithoutTelemetry() {
        Torch.newManager().close();

        assertThat(Utils.isOfflineMode()).isTrue();
        assertThat(Utils.getEnvOrSystemProperty("OPT_OUT_TRACKING")).isEqualTo("true");
    }

    /** Random weights, with the batch statistics that a few batches leave. */
    private Parameters parameters(FloatNetwork network) {
        var parameters = new Parameters(network);
        Optimiser.initialise(network, parameters, random);
        Set<Parameters.Role> shaken = Set.of(Parameters.Role.GAIN, Parameters.Role.BIAS, Parameters.Role.BLEND_LOGITS);
        parameters.all().forEach((slot, values) -> {
            if (shaken.contains(slot.role())) {
                IntStream.range(0, values.length).forEach(i -> values[i] += (float) random.nextGaussian(0.1, 0.2));
            }
        });
        for (int pass = 0; pass < 30; pass++) {
            try (NDManager manager = Torch.newManager()) {
                Minibatch batch = Minibatch.plain(
                        INPUT, Stream.generate(this::sample).limit(4).toList());
                new ForwardPass(manager, network, parameters, new ForwardPass.Mode(true, false, Objective.PLAIN), batch)
                        .logits();
            }
        }
        return parameters;
    }

    private Sample sample() {
        return Sample.of(random.ints(INPUT.size(), 64, 192).toArray(), INPUT, 0);
    }

    private static double[] doubles(NDArray array) {
        return array.toType(DataType.FLOAT64, true).toDoubleArray();
    }

    /** The input, each stage's activations, and the scores. */
    private static List<double[]> evaluate(List<FloatStage> stages, int[] input) {
        List<double[]> tensors =
                new ArrayList<>(List.of(Arrays.stream(input).asDoubleStream().toArray()));
        for (FloatStage stage : stages) {
            int width = stage.convs().getFirst().columns().outputs();
            int area = stage.convs().getFirst().rows().outputs() * width;
            boolean last = tensors.size() == stages.size();
            tensors.add(IntStream.range(0, stage.biases().length * area)
                    .mapToDouble(
                            i -> stage.biases()[i / area] + sum(stage, i / area, tensors, i % area / width, i % width))
                    .map(sum -> last ? sum : Math.clamp(sum, 0, Layer.Relu.CEILING))
                    .toArray());
        }
        return tensors;
    }

    private static double sum(FloatStage stage, int filter, List<double[]> tensors, int row, int column) {
        double sum = 0;
        int next = 0;
        for (ConvSpec conv : stage.convs()) {
            int height = conv.rows().kernel();
            int width = conv.columns().kernel();
            double unit = conv.source() == 0 ? 1 : Layer.Relu.STEP;
            for (int tap = 0; tap < conv.taps(); tap++) {
                int y = conv.rows().source(row * conv.rows().stride() + tap / width % height);
                int x = conv.columns().source(column * conv.columns().stride() + tap % width);
                int at = (tap / width / height * conv.rows().length() + y)
                                * conv.columns().length()
                        + x;
                sum += stage.filters()[filter][next++] * tensors.get(conv.source())[at] / unit;
            }
        }
        return sum;
    }
}
