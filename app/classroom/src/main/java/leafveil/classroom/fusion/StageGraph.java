package leafveil.classroom.fusion;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.families.Architecture;
import leafveil.models.families.ArchitectureFile;
import leafveil.models.families.Family;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Stage;
import leafveil.models.zoo.Zoo;

/**
 * One stage of a shipped model as a graph, before and after its linear layers are fused.
 *
 * @param before in topological order
 */
public record StageGraph(String model, int stage, int relus, List<Box> before, List<Box> after) {
    /** What a box does. */
    public enum Kind {
        SOURCE,
        CONVOLUTION,
        POOL,
        SUM,
        JOIN,
        RELU
    }

    /**
     * One layer.
     *
     * @param size a kernel's side; for a source, its tensor
     * @param inputs the places of the boxes that it reads
     */
    public record Box(Kind kind, int size, List<Integer> inputs) {}

    /** Every stage of the default Sphynx model, and then of the Seesaw one, from the designs in their recipes. */
    public static List<StageGraph> shipped() throws IOException {
        Plan sphynx = Zoo.load("tomato-sphynx").plan();
        try (InputStream in = Objects.requireNonNull(
                StageGraph.class.getResourceAsStream("/leafveil/classroom/seesaw.architecture"))) {
            return Stream.concat(
                            of(sphynx, Family.SPHYNX.within(sphynx.relus(), sphynx.input())).stream(),
                            of(
                                    Zoo.load("tomato-seesaw").plan(),
                                    ArchitectureFile.parse(new String(in.readAllBytes(), UTF_8)))
                                    .stream())
                    .toList();
        }
    }

    private static List<StageGraph> of(Plan plan, Architecture design) {
        FloatNetwork network =
                design.build(plan.input(), plan.metadata().classes().size());
        List<Integer> tensors = IntStream.range(0, network.size())
                .filter(layer -> layer == FloatNetwork.INPUT || network.layer(layer) instanceof Layer.Relu)
                .boxed()
                .toList();
        return IntStream.range(1, tensors.size())
                .mapToObj(tensor -> new StageGraph(
                        plan.metadata().name(),
                        tensor,
                        plan.stages().get(tensor - 1).relus(),
                        new LayerTracer(network, tensors).upTo(tensors.get(tensor)),
                        fused(plan.stages().get(tensor - 1))))
                .toList();
    }

    private static List<Box> fused(Stage stage) {
        List<Box> boxes = new ArrayList<>();
        List<Integer> convolutions = new ArrayList<>();
        for (ConvSpec conv : stage.convs()) {
            boxes.add(new Box(Kind.SOURCE, conv.source(), List.of()));
            boxes.add(new Box(Kind.CONVOLUTION, conv.rows().kernel(), List.of(boxes.size() - 1)));
            convolutions.add(boxes.size() - 1);
        }
        if (convolutions.size() > 1) {
            boxes.add(new Box(Kind.SUM, 0, convolutions));
        }
        boxes.add(new Box(Kind.RELU, 0, List.of(boxes.size() - 1)));
        return boxes;
    }
}
