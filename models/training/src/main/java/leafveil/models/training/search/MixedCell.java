package leafveil.models.training.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.families.Cell;
import leafveil.models.families.Cell.Operation;
import leafveil.models.families.Sphynx;
import leafveil.models.training.learning.NetworkTrainer;

/**
 * A Sphynx cell of DARTS's mixed operations: each node reads every earlier state, through a blend of all operations and
 * none.
 */
record MixedCell(String name) implements Sphynx.Wiring {
    private record Edge(int state, Operation operation, double share) {}

    @Override
    public int addNode(FloatNetwork network, List<Integer> states, IntUnaryOperator strideFrom) {
        List<Integer> edges = new ArrayList<>();
        for (int state = 0; state < states.size(); state++) {
            List<Integer> parts = new ArrayList<>();
            for (Operation operation : Operation.values()) {
                parts.add(operation.addTo(network, states.get(state), strideFrom.applyAsInt(state)));
            }
            parts.add(Layer.Blend.NOTHING);
            edges.add(network.add(new Layer.Blend(choice(state, states.size()), parts)));
        }
        return edges.stream()
                .reduce((left, right) -> network.add(new Layer.Sum(left, right)))
                .orElseThrow();
    }

    private String choice(int from, int to) {
        return name + " " + from + " to " + to;
    }

    /** Discretises the cell: keeps each node's two strongest edges, each with its strongest operation. */
    Cell closed(NetworkTrainer trainer) {
        return new Cell(IntStream.range(2, 2 + Cell.NODES)
                .mapToObj(node -> strongest(trainer, node))
                .toList());
    }

    Cell.Node strongest(NetworkTrainer trainer, int node) {
        List<Edge> edges = IntStream.range(0, node)
                .mapToObj(state -> strongest(state, trainer.blendWeights(choice(state, node))))
                .sorted(Comparator.comparingDouble(Edge::share).reversed())
                .toList();
        return new Cell.Node(edges.get(0).operation, edges.get(0).state, edges.get(1).operation, edges.get(1).state);
    }

    private static Edge strongest(int state, double[] blendWeights) {
        List<Operation> operations = List.of(Operation.values());
        return IntStream.range(0, operations.size())
                .mapToObj(i -> new Edge(state, operations.get(i), blendWeights[i]))
                .max(Comparator.comparingDouble(Edge::share))
                .orElseThrow();
    }
}
