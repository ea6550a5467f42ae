package leafveil.classroom.drawing;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayeredLayoutTest {
    @Test
    void noEdgePassesBehindANodeAndNoNodesOverlap() {
        var random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            List<List<Integer>> inputs = IntStream.range(0, 2 + random.nextInt(24))
                    .mapToObj(node -> node == 0
                            ? List.<Integer>of()
                            : random.ints(random.nextInt(4), 0, node)
                                    .distinct()
                                    .boxed()
                                    .toList())
                    .toList();
            var layout = new LayeredLayout(inputs, new Rect(0, 0, 800, 400));
            List<Rectangle2D> nodes = IntStream.range(0, inputs.size())
                    .mapToObj(layout::node)
                    .<Rectangle2D>map(
                            box -> new Rectangle2D.Double(box.left() + 0.1, box.top(), box.width() - 0.2, box.height()))
                    .toList();

            assertThat(layout.edges())
                    .hasSize(inputs.stream().mapToInt(List::size).sum());
            assertThat(nodes)
                    .allMatch(node -> nodes.stream().filter(node::intersects).count() == 1);
            assertThat(layout.edges().stream().flatMap(edge -> edge.stream().gather(Gatherers.windowSliding(2))))
                    .noneMatch(ends -> nodes.stream()
                            .anyMatch(node -> node.intersectsLine(
                                    ends.getFirst().x(),
                                    ends.getFirst().y(),
                                    ends.getLast().x(),
                                    ends.getLast().y())));
        }
    }
}
