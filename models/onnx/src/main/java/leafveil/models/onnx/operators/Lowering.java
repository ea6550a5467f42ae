package leafveil.models.onnx.operators;

import ai.onnx.proto.OnnxMl.NodeProto;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import leafveil.io.Progress;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.AffineMap;
import leafveil.models.compiler.QuantisedActivation;
import leafveil.models.onnx.graph.InputAdapter;
import leafveil.models.onnx.graph.OnnxGraph;
import leafveil.models.onnx.graph.OnnxNode;
import leafveil.models.onnx.values.Constant;
import leafveil.models.onnx.values.Dims;
import leafveil.models.onnx.values.LazyFeatureMap;
import leafveil.models.onnx.values.Range;
import leafveil.models.onnx.values.StageBuilder;
import leafveil.models.onnx.values.TensorView;
import leafveil.models.onnx.values.Value;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.weights.Model;

/** Walks a graph from its input to its scores, adding a stage wherever a chain of linear operators ends. */
public final class Lowering {
    private final OnnxGraph graph;
    private final StageBuilder stages;
    private final LinearOperators linear;
    private final PoolOperators pools;
    private final Map<String, Value> values;

    private Lowering(OnnxGraph graph, StageBuilder stages) {
        this.graph = graph;
        this.stages = stages;
        linear = new LinearOperators(stages);
        pools = new PoolOperators(stages);
        values = new HashMap<>(graph.constants());
    }

    public static Model compile(
            OnnxGraph graph, InputAdapter input, StageBuilder stages, ModelMetadata metadata, Progress progress) {
        var lowering = new Lowering(graph, stages);
        lowering.values.put(graph.input(), input.signal());
        int done = 0;
        for (NodeProto proto : graph.nodes()) {
            lowering.add(new OnnxNode(proto, lowering.values));
            progress.advanced("Compiling", ++done, graph.nodes().size());
        }
        return stages.finish(lowering.scores(metadata.classes()), metadata);
    }

    private void add(OnnxNode node) {
        try {
            values.put(node.output(), outputOf(node));
            node.requireAllRead();
        } catch (StageBuilder.TooWideException e) {
            throw new StageBuilder.TooWideException(
                    new IllegalArgumentException("before " + node + ": " + e.getMessage(), e));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(node + ": " + e.getMessage(), e);
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            throw new IllegalArgumentException(node + ": its inputs and attributes do not fit together", e);
        }
    }

    private Value outputOf(OnnxNode node) {
        return switch (node.operator()) {
            case "Conv" -> linear.conv(node);
            case "Pad" -> linear.pad(node);
            case "Gemm" -> linear.gemm(node);
            case "MatMul" -> linear.product(node.signal(0), node.constant(1));
            case "BatchNormalization" -> linear.batchNorm(node);
            case "Add" -> linear.sum(node, 1);
            case "Sub" -> linear.sum(node, -1);
            case "Mul" ->
                node.input(0).equals(node.input(1))
                        ? curved(node, QuantisedActivation::square)
                        : node.input(0) instanceof Constant gains
                                ? linear.scaled(node.signal(1), gains)
                                : linear.scaled(node.signal(0), node.constant(1));
            case "Div" -> linear.scaled(node.signal(0), node.constant(1).map(divisor -> 1 / divisor));
            case "Concat" -> concat(node);
            case "Relu" -> clamped(node.signal(0), Range.POSITIVE);
            case "Clip" ->
                clamped(
                        node.signal(0),
                        new Range(node.real("min", 1, Range.ALL.low()), node.real("max", 2, Range.ALL.high())));
            case "LeakyRelu" -> leaky(node);
            // The client takes a last sigmoid itself, as it does a softmax.
            case "Sigmoid" ->
                graph.endsWith(node.output())
                        ? node.signal(0)
                        : curved(node, (_, bits) -> ActivationFunction.SIGMOID.smooth(bits));
            case "Tanh" -> curved(node, (_, bits) -> ActivationFunction.TANH.smooth(bits));
            case "Pow" -> power(node);
            case "MaxPool" -> pools.max(node);
            case "AveragePool" -> pools.average(node);
            case "GlobalMaxPool" -> pools.globalMax(node.signal(0).maps());
            case "GlobalAveragePool" -> pools.globalAverage(node.signal(0).maps());
            case "ReduceMax" -> pools.reduce(node, pools::globalMax);
            case "ReduceMean" -> pools.reduce(node, pools::globalAverage);
            case "Flatten" -> ShapeOperators.flatten(node);
            case "Reshape" -> ShapeOperators.reshape(node);
            case "Transpose" -> ShapeOperators.transpose(node);
            case "Squeeze" -> ShapeOperators.squeeze(node);
            case "Unsqueeze" -> ShapeOperators.unsqueeze(node);
            case "Shape" -> ShapeOperators.shape(node);
            case "Gather" -> ShapeOperators.gather(node);
            case "Slice" -> ShapeOperators.slice(node);
            case "Cast" -> ShapeOperators.cast(node);
            case "Constant" ->
                node.tensor("value")
                        .map(graph.tensors()::read)
                        .orElseGet(() -> Constant.vector(node.integers("value_ints", List.of())));
            case "Identity" -> node.input(0);
            case "Dropout" -> dropout(node);
            case "Softmax", "LogSoftmax" -> softmax(node);
            default -> throw new IllegalArgumentException("this operator is not supported");
        };
    }

    private static TensorView clamped(TensorView input, Range range) {
        return input.with(input.feature().clamped(range));
    }

    private TensorView curved(OnnxNode node, BiFunction<Double, Integer, QuantisedActivation> curve) {
        TensorView input = node.signal(0);
        return input.with(new LazyFeatureMap(stages.add(input.feature().linear(stages), curve)));
    }

    private TensorView leaky(OnnxNode node) {
        double leak = node.real("alpha", 0.01);
        if (!(leak >= 0 && leak <= 1)) {
            throw new IllegalArgumentException("its alpha must be 0 to 1");
        }
        return curved(node, (reach, bits) -> QuantisedActivation.leaky(leak, reach, bits));
    }

    private TensorView power(OnnxNode node) {
        if (!Arrays.equals(node.constant(1).values(), new double[] {2})) {
            throw new IllegalArgumentException("only the power 2 is supported");
        }
        return curved(node, QuantisedActivation::square);
    }

    private Value concat(OnnxNode node) {
        int axis = node.input(0).dims().axis(node.integer("axis", 0));
        return node.input(0) instanceof Constant
                ? ShapeOperators.concat(node)
                : IntStream.range(0, node.inputs().size())
                        .mapToObj(node::signal)
                        .reduce((left, right) -> linear.concat(left, right, axis))
                        .orElseThrow();
    }

    private static Value dropout(OnnxNode node) {
        if (node.real("training_mode", 2, 0) != 0) {
            throw new IllegalArgumentException("it is in training mode; export the network for inference");
        }
        // Outside training, these have no effect.
        node.real("ratio", 0);
        node.integer("seed", 0);
        return node.input(0);
    }

    /** The client takes the softmax itself. */
    private TensorView softmax(OnnxNode node) {
        TensorView input = node.signal(0);
        // Before opset 13, it spans all axes from the given one on.
        int span = graph.opset() < 13
                ? input.dims().sizeFrom(input.dims().axis(node.integer("axis", 1)))
                : input.dims().side(node.integer("axis", -1));
        if (span == 1 || span != input.dims().size() || !graph.endsWith(node.output())) {
            throw new IllegalArgumentException("it is supported only as the last node, over the classes");
        }
        return input;
    }

    private AffineMap scores(List<String> classes) {
        if (!(values.get(graph.output()) instanceof TensorView output)
                || output.feature().shape().area() != 1) {
            throw new IllegalArgumentException("its output is not one score for each class");
        }
        int outputs = output.dims().size();
        if (outputs == 1 && classes.size() != 2) {
            throw new IllegalArgumentException(
                    "it has one output, so the labels file must name two classes: that of a low output, and then that of a high one");
        }
        if (outputs > 1 && outputs != classes.size()) {
            throw new IllegalArgumentException("it has " + outputs + " outputs, and the labels file names "
                    + classes.size() + ", from '" + classes.getFirst() + "' on");
        }
        AffineMap scores = output.reshaped(Dims.of(1, outputs, 1, 1)).maps().linear(stages);
        // The softmax of -z/2 and z/2 is the sigmoid of z.
        return outputs == 1 ? scores.times(_ -> -0.5).concat(scores.times(_ -> 0.5)) : scores;
    }
}
