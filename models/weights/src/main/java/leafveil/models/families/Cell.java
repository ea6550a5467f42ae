package leafveil.models.families;

import static leafveil.models.families.Cell.Operation.CONV_3;
import static leafveil.models.families.Cell.Operation.CONV_5;
import static leafveil.models.families.Cell.Operation.DILATED_3;
import static leafveil.models.families.Cell.Operation.DILATED_5;
import static leafveil.models.families.Cell.Operation.SKIP;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Window;

/**
 * A Sphynx cell. States 0 and 1 are its inputs, and each node adds a state: the sum of two edges. Batch norm is only at
 * the inputs and the output: on an edge it would be fused away, and would keep training out of the Fourier domain.
 */
public record Cell(List<Node> nodes) implements Sphynx.Wiring {
    public static final int NODES = 4;

    /** The normal cell that Cho et al. published. */
    public static final Cell NORMAL = new Cell(List.of(
            new Node(SKIP, 0, SKIP, 1),
            new Node(SKIP, 2, DILATED_5, 0),
            new Node(CONV_5, 2, DILATED_3, 0),
            new Node(CONV_3, 1, SKIP, 2)));

    /** The reduce cell that Cho et al. published. */
    public static final Cell REDUCE = new Cell(List.of(
            new Node(CONV_3, 0, CONV_3, 1),
            new Node(SKIP, 0, CONV_3, 2),
            new Node(DILATED_3, 0, SKIP, 2),
            new Node(CONV_5, 0, SKIP, 4)));

    /** For the backbone's grid. It mixes channels and never places, which keeps the heat map on the lesions. */
    public static final Cell POINTWISE = new Cell(List.of(
            new Node(SKIP, 0, SKIP, 1),
            new Node(SKIP, 1, SKIP, 2),
            new Node(SKIP, 0, SKIP, 2),
            new Node(SKIP, 3, SKIP, 4)));

    /** What an edge can do. None has a ReLU. */
    public enum Operation {
        SKIP,
        POOL_3,
        CONV_3,
        CONV_5,
        DILATED_3,
        DILATED_5;

        public int addTo(FloatNetwork network, int from, int stride) {
            int channels = network.shape(from).channels();
            IntBinaryOperator twice = (kernel, step) -> network.add(new Layer.Conv(
                    network.add(new Layer.Conv(from, channels, Window.square(kernel, step))),
                    channels,
                    Window.square(kernel, 1)));
            return switch (this) {
                case SKIP ->
                    stride == 1 ? from : network.add(new Layer.Conv(from, channels, Window.square(stride, stride)));
                case POOL_3 -> network.add(new Layer.Pool(from, Window.square(3, stride)));
                case CONV_3 -> twice.applyAsInt(3, stride);
                case CONV_5 -> twice.applyAsInt(5, stride);
                case DILATED_3 -> network.add(new Layer.Conv(from, channels, Window.dilated(3, stride, 2)));
                case DILATED_5 -> network.add(new Layer.Conv(from, channels, Window.dilated(5, stride, 2)));
            };
        }

        @Override
        public String toString() {
            return ArchitectureSyntax.of(this);
        }
    }

    public record Node(Operation left, int leftState, Operation right, int rightState) {
        static Node parse(List<String> words) {
            if (words.size() != 4) {
                throw new IllegalArgumentException("a node is two edges, as in: conv-3 0 skip 1");
            }
            List<Operation> all = List.of(Operation.values());
            return new Node(
                    ArchitectureSyntax.oneOf(words.get(0), all),
                    ArchitectureSyntax.number(words.get(1)),
                    ArchitectureSyntax.oneOf(words.get(2), all),
                    ArchitectureSyntax.number(words.get(3)));
        }

        @Override
        public String toString() {
            return ArchitectureSyntax.of(List.of(left, leftState, right, rightState));
        }
    }

    public Cell {
        nodes = List.copyOf(nodes);
        if (nodes.size() != NODES) {
            throw new IllegalArgumentException("a cell has " + NODES + " nodes, not " + nodes.size());
        }
        for (int index = 0; index < NODES; index++) {
            Node node = nodes.get(index);
            ArchitectureSyntax.within(
                    "each state that '" + node + "' reads", Math.max(node.leftState, node.rightState), 0, index + 1);
        }
    }

    @Override
    public int addNode(FloatNetwork network, List<Integer> states, IntUnaryOperator strideFrom) {
        Node node = nodes.get(states.size() - 2);
        int left = node.left.addTo(network, states.get(node.leftState), strideFrom.applyAsInt(node.leftState));
        int right = node.right.addTo(network, states.get(node.rightState), strideFrom.applyAsInt(node.rightState));
        return network.add(new Layer.Sum(left, right));
    }
}
