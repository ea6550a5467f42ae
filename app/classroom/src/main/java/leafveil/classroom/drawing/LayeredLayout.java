package leafveil.classroom.drawing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lays out an acyclic graph from left to right, after Sugiyama. An edge that skips a column gets a slot of its own there,
 * so it passes behind no node.
 */
public final class LayeredLayout {
    private static final int SWEEPS = 8;
    private static final int BEND_POINTS = 12;

    /** A node, or an edge's way through a column. */
    private static final class Slot {
        final List<Slot> before = new ArrayList<>();
        final List<Slot> after = new ArrayList<>();
        final int column;
        final boolean isNode;
        double y;

        Slot(int column, boolean isNode) {
            this.column = column;
            this.isNode = isNode;
        }

        double room() {
            return isNode ? 1 : 0.35;
        }
    }

    private final Rect bounds;
    private final List<Slot> nodes = new ArrayList<>();
    private final List<List<Slot>> columns = new ArrayList<>();
    private final List<List<Slot>> edges = new ArrayList<>();

    /** {@code inputs} has each node's predecessors, which come before it. */
    public LayeredLayout(List<List<Integer>> inputs, Rect bounds) {
        this.bounds = bounds;
        Map<List<Integer>, Slot> ways = new HashMap<>();
        for (List<Integer> read : inputs) {
            Slot node = slotIn(
                    read.stream().mapToInt(input -> nodes.get(input).column + 1).reduce(0, Math::max), true);
            for (int input : read) {
                List<Slot> edge = new ArrayList<>(List.of(nodes.get(input)));
                for (int column = edge.getFirst().column + 1; column < node.column; column++) {
                    // Edges from one node share their way.
                    extend(edge, ways.computeIfAbsent(List.of(input, column), key -> slotIn(key.getLast(), false)));
                }
                extend(edge, node);
                edges.add(edge);
            }
            nodes.add(node);
        }
        columns.forEach(this::spread);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            columns.reversed().forEach(column -> order(column, slot -> slot.after));
            columns.forEach(column -> order(column, slot -> slot.before));
        }
    }

    public Rect node(int index) {
        double crowd = columns.stream().mapToDouble(LayeredLayout::roomOf).reduce(1, Math::max);
        Slot slot = nodes.get(index);
        return Rect.around(x(slot), slot.y, nodeWidth(), Math.min(64, 0.85 * bounds.height() / crowd));
    }

    /** Each edge bends only between the columns. */
    public List<List<Point>> edges() {
        return edges.stream()
                .map(edge -> edge.stream()
                        .gather(Gatherers.windowSliding(2))
                        .flatMap(pair -> bend(pair.getFirst(), pair.getLast()))
                        .toList())
                .toList();
    }

    private Stream<Point> bend(Slot from, Slot to) {
        double start = x(from) + nodeWidth() / 2;
        double end = x(to) - nodeWidth() / 2;
        return IntStream.rangeClosed(0, BEND_POINTS)
                .mapToDouble(i -> (double) i / BEND_POINTS)
                .mapToObj(t -> new Point(start + t * (end - start), from.y + t * t * (3 - 2 * t) * (to.y - from.y)));
    }

    private Slot slotIn(int column, boolean isNode) {
        if (column == columns.size()) {
            columns.add(new ArrayList<>());
        }
        columns.get(column).add(new Slot(column, isNode));
        return columns.get(column).getLast();
    }

    private static void extend(List<Slot> edge, Slot next) {
        edge.getLast().after.add(next);
        next.before.add(edge.getLast());
        edge.add(next);
    }

    /** Sorts a column by the mean height of each slot's neighbours, which removes most crossings. */
    private void order(List<Slot> column, Function<Slot, List<Slot>> neighbours) {
        column.sort(Comparator.comparingDouble(slot -> neighbours.apply(slot).stream()
                .mapToDouble(each -> each.y)
                .average()
                .orElse(slot.y)));
        spread(column);
    }

    private void spread(List<Slot> column) {
        double unit = bounds.height() / roomOf(column);
        double top = bounds.top();
        for (Slot slot : column) {
            slot.y = top + slot.room() * unit / 2;
            top += slot.room() * unit;
        }
    }

    private static double roomOf(List<Slot> column) {
        return column.stream().mapToDouble(Slot::room).sum();
    }

    private double x(Slot slot) {
        return bounds.left() + (slot.column + 0.5) * bounds.width() / columns.size();
    }

    private double nodeWidth() {
        return Math.min(84, 0.72 * bounds.width() / columns.size());
    }
}
