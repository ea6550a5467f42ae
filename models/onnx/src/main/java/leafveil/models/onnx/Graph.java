package leafveil.models.onnx;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * An ONNX file's graph, with its one input and its one output.
 *
 * @param inputSides zero where the file leaves a side open
 */
record Graph(
        int opset,
        String input,
        List<Integer> inputSides,
        String output,
        List<Proto> nodes,
        Map<String, Constant> constants,
        Tensors tensors) {
    private static final int MAX_BYTES = 512 << 20;
    private static final int MAX_NODES = 10_000;
    private static final int LEAST_OPSET = 7;

    /** The newest that ONNX Runtime takes, which has to check the result. */
    static final int MOST_OPSET = 26;

    static final int MOST_IR_VERSION = 13;

    /** These leave the values as they are. */
    private static final Set<String> VIEWS =
            Set.of("Identity", "Squeeze", "Unsqueeze", "Reshape", "Flatten", "Cast", "Dropout");

    private static final int MODEL_IR_VERSION = 1;
    private static final int MODEL_GRAPH = 7;
    private static final int MODEL_OPSETS = 8;
    private static final int NODES = 1;
    private static final int INITIALISERS = 5;
    private static final int INPUTS = 11;
    private static final int OUTPUTS = 12;
    private static final int TENSOR_NAME = 8;

    /** What the network's last operator makes of its scores. */
    enum Output {
        LOGITS,
        SOFTMAX,
        SIGMOID
    }

    static Graph read(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException("it is not a file");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw new IllegalArgumentException("it is larger than the 512 MiB that a network may be");
        }
        Proto model = Proto.of(ByteString.copyFrom(Files.readAllBytes(file)));
        long opset = model.messages(MODEL_OPSETS).stream()
                .filter(set -> isStandard(set.text(1)))
                .mapToLong(set -> set.integer(2))
                .max()
                .orElse(0);
        if (opset < LEAST_OPSET) {
            throw new IllegalArgumentException("it is not an ONNX file of opset " + LEAST_OPSET + " or later");
        }
        if (opset > MOST_OPSET || model.integer(MODEL_IR_VERSION) > MOST_IR_VERSION) {
            throw new IllegalArgumentException("it has opset %d and IR version %d; export it with at most %d and %d"
                    .formatted(opset, model.integer(MODEL_IR_VERSION), MOST_OPSET, MOST_IR_VERSION));
        }
        Proto graph = model.message(MODEL_GRAPH);
        var tensors = new Tensors(
                Objects.requireNonNull(file.toAbsolutePath().normalize().getParent()));
        Map<String, Constant> constants = new HashMap<>();
        graph.messages(INITIALISERS).forEach(tensor -> constants.put(tensor.text(TENSOR_NAME), tensors.read(tensor)));
        List<Proto> inputs = graph.messages(INPUTS).stream()
                .filter(input -> !constants.containsKey(input.text(1)))
                .toList();
        List<Proto> outputs = graph.messages(OUTPUTS);
        List<Proto> nodes = graph.messages(NODES);
        if (inputs.size() != 1 || outputs.size() != 1 || nodes.size() > MAX_NODES) {
            throw new IllegalArgumentException(
                    "it must have one input, one output and at most " + MAX_NODES + " nodes");
        }
        return new Graph(
                (int) opset,
                inputs.getFirst().text(1),
                sides(inputs.getFirst()),
                outputs.getFirst().text(1),
                nodes,
                constants,
                tensors);
    }

    /** Whether a node's output becomes the graph's with no more than a change of shape. */
    boolean endsWith(String edge) {
        return edge.equals(lastNode().output());
    }

    Output outputKind() {
        return switch (lastNode().operator()) {
            case "Softmax" -> Output.SOFTMAX;
            case "Sigmoid" -> Output.SIGMOID;
            default -> Output.LOGITS;
        };
    }

    private Node lastNode() {
        String edge = output;
        for (Proto proto : nodes.reversed()) {
            var node = new Node(proto, Map.of());
            if (node.output().equals(edge)) {
                if (!VIEWS.contains(node.operator())) {
                    return node;
                }
                edge = node.inputName();
            }
        }
        throw new IllegalArgumentException("no node computes its output");
    }

    static boolean isStandard(String domain) {
        return domain.isEmpty() || domain.equals("ai.onnx");
    }

    private static List<Integer> sides(Proto valueInfo) {
        Proto tensorType = valueInfo.message(2).message(1);
        if (tensorType.integer(1) != Tensors.FLOAT) {
            throw new IllegalArgumentException("its input must be float32");
        }
        return tensorType.message(2).messages(1).stream()
                .map(dim -> Math.clamp(dim.integer(1), 0, Integer.MAX_VALUE))
                .toList();
    }
}
