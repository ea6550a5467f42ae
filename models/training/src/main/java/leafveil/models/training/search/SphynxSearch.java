package leafveil.models.training.search;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Network;
import leafveil.models.families.Architecture;
import leafveil.models.families.Cell;
import leafveil.models.families.Sphynx;
import leafveil.models.plan.Shape;
import leafveil.models.training.data.Syllabus;
import leafveil.models.training.learning.Course;
import leafveil.models.training.learning.Learner;

/** Sphynx's search: first the two cells, and then where the reduce cells go. */
final class SphynxSearch {
    /** The cells are searched in a narrow stack of three, as an open cell is about ten times the work of a closed one. */
    private static final Sphynx PROXY = new Sphynx(3, 3, List.of(0, 1));

    private static final int PROXY_INNER = 8;
    private static final int FLAT_INNER = 24;

    /** Each pair of places is a network of its own, which this keeps to ten. */
    private static final int LAST_PLACE = 4;

    private SphynxSearch() {}

    static Sphynx run(int budget, Course course) throws IOException {
        Syllabus syllabus = course.syllabus();
        Sphynx size = Sphynx.within(budget, syllabus.input());
        var normal = new OpenCell("normal");
        var reduce = new OpenCell("reduce");
        Learner learner = searchCells(PROXY, normal, reduce, PROXY_INNER, course);

        List<Sphynx> candidates = placements(size.depth()).stream()
                .map(places -> new Sphynx(
                        size.channels(), size.depth(), places, normal.closed(learner), reduce.closed(learner)))
                .toList();
        var choice = new GumbelChoice(
                candidates.stream()
                        .map(each ->
                                each.build(syllabus.input(), syllabus.classes().size()))
                        .toList(),
                course.seed());
        course.run("Placing reduce cells", candidates.toString(), choice);
        return candidates.get(choice.best());
    }

    /** A flat stack has one kind of cell, and nothing to place. */
    static Sphynx runFlat(int budget, Course course) throws IOException {
        Shape input = course.syllabus().input();
        Sphynx size = Sphynx.flat(budget, input, Cell.LOCAL);
        var cell = new OpenCell("normal");
        return Sphynx.flat(budget, input, cell.closed(searchCells(size, cell, cell, FLAT_INNER, course)));
    }

    private static Learner searchCells(Sphynx stack, OpenCell normal, OpenCell reduce, int inner, Course course)
            throws IOException {
        Syllabus syllabus = course.syllabus();
        Network open = Architecture.start(syllabus.input());
        open.add(new Layer.Classifier(
                stack.addTo(open, normal, reduce, inner), syllabus.classes().size()));
        var learner = new Learner(open, course.seed());
        course.run("Searching cells", "", new Darts(learner, syllabus));
        return learner;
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
