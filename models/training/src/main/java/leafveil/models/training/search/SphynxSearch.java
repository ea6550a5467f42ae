package leafveil.models.training.search;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.families.Architecture;
import leafveil.models.families.Cell;
import leafveil.models.families.Sphynx;
import leafveil.models.spec.Shape;
import leafveil.models.training.data.TrainingData;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.TrainingLoop;

/** Sphynx's search: first the two cells, and then where the reduce cells go. */
final class SphynxSearch {
    /**
     * The cells are searched in a narrow stack of three, as a mixed cell is about ten times the work of a discrete one.
     */
    private static final Sphynx PROXY = new Sphynx(3, 3, List.of(0, 1));

    private static final int PROXY_INNER = 8;
    private static final int FLAT_INNER = 24;

    /** Each pair of places is a network of its own, which this keeps to ten. */
    private static final int LAST_PLACE = 4;

    private SphynxSearch() {}

    static Sphynx run(int budget, TrainingLoop loop) throws IOException {
        TrainingData data = loop.data();
        Sphynx size = Sphynx.within(budget, data.input());
        var normal = new MixedCell("normal");
        var reduce = new MixedCell("reduce");
        NetworkTrainer trainer = searchCells(PROXY, normal, reduce, PROXY_INNER, loop);

        List<Sphynx> candidates = placements(size.depth()).stream()
                .map(places -> new Sphynx(
                        size.channels(), size.depth(), places, normal.closed(trainer), reduce.closed(trainer)))
                .toList();
        var choice = new GumbelChoice(
                candidates.stream()
                        .map(each -> each.build(data.input(), data.classes().size()))
                        .toList(),
                loop.seed());
        loop.run("Placing reduce cells", candidates.toString(), choice);
        return candidates.get(choice.best());
    }

    /** A flat stack has one kind of cell, and nothing to place. */
    static Sphynx runFlat(int budget, TrainingLoop loop) throws IOException {
        Shape input = loop.data().input();
        Sphynx size = Sphynx.flat(budget, input, Cell.POINTWISE);
        var cell = new MixedCell("normal");
        return Sphynx.flat(budget, input, cell.closed(searchCells(size, cell, cell, FLAT_INNER, loop)));
    }

    private static NetworkTrainer searchCells(
            Sphynx stack, MixedCell normal, MixedCell reduce, int inner, TrainingLoop loop) throws IOException {
        TrainingData data = loop.data();
        FloatNetwork open = Architecture.start(data.input());
        open.add(new Layer.Classifier(
                stack.addTo(open, normal, reduce, inner), data.classes().size()));
        var trainer = new NetworkTrainer(open, loop.seed());
        loop.run("Searching cells", "", new Darts(trainer, data));
        return trainer;
    }

    /** The pairs in the first two thirds of a stack. */
    private static List<List<Integer>> placements(int depth) {
        int last = Math.min(2 * depth / 3, LAST_PLACE);
        return IntStream.range(0, last)
                .boxed()
                .flatMap(first -> IntStream.rangeClosed(first + 1, last).mapToObj(second -> List.of(first, second)))
                .toList();
    }
}
