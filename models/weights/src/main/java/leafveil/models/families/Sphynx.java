package leafveil.models.families;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Window;
import leafveil.models.spec.Shape;

/**
 * A Sphynx network: a linear stem, then cells that each end in their only ReLU.
 *
 * @param channels on the input's grid; a reduce cell halves the grid and quadruples these, which balances the ReLUs
 * @param reductions the positions of the two reduce cells, or none on the backbone's grid, which is coarse already
 */
public record Sphynx(int channels, int depth, List<Integer> reductions, Cell normal, Cell reduce)
        implements Architecture {
    private static final int MAX_CHANNELS = 16;
    /** The most ReLUs on the backbone's grid. */
    public static final int MAX_FLAT_RELUS = 8192;

    private static final int MAX_FLAT_CHANNELS = 64;
    private static final int MAX_DEPTH = 20;
    private static final int USUAL_DEPTH = 5;

    /** A cell's inside fuses away, so its width costs training time and nothing in private. */
    private static final int OUTPUTS_PER_INNER = 3;

    private static final int MIN_INNER = 16;

    /** Convolutions run fastest on multiples of this many channels. */
    private static final int CHANNEL_BLOCK = 8;

    /** How a cell's nodes read the states before them. */
    public interface Wiring {
        /** Appends the next node. {@code strideFrom} gives the stride of the edges from each state. */
        int addNode(FloatNetwork network, List<Integer> states, IntUnaryOperator strideFrom);
    }

    public Sphynx {
        reductions = List.copyOf(reductions);
        ArchitectureSyntax.within(
                "a Sphynx network's channels", channels, 1, reductions.isEmpty() ? MAX_FLAT_CHANNELS : MAX_CHANNELS);
        ArchitectureSyntax.within("a Sphynx network's cells", depth, 2, MAX_DEPTH);
        long places = reductions.stream()
                .distinct()
                .filter(cell -> cell >= 0 && cell < depth)
                .count();
        if (!reductions.isEmpty() && (reductions.size() != 2 || places != 2)) {
            throw new IllegalArgumentException("the reduce cells must be two different ones from 0 to " + (depth - 1));
        }
    }

    /** With the published cells. */
    public Sphynx(int channels, int depth, List<Integer> reductions) {
        this(channels, depth, reductions, Cell.NORMAL, Cell.REDUCE);
    }

    /** Every cell has one ReLU for each channel and place of the input's grid. */
    public static Sphynx within(int budget, Shape input) {
        int planes = budget / input.area();
        int depth =
                Math.clamp(Math.max(Math.min(planes, USUAL_DEPTH), Math.ceilDiv(planes, MAX_CHANNELS)), 2, MAX_DEPTH);
        return new Sphynx(planes / depth, depth, List.of(0, depth / 2));
    }

    /** Two cells that keep the grid, so that the heat map is as fine as the input. */
    public static Sphynx flat(int budget, Shape input, Cell cell) {
        return new Sphynx(Math.min(MAX_FLAT_CHANNELS, budget / input.area() / 2), 2, List.of(), cell, Cell.REDUCE);
    }

    public boolean isFlat() {
        return reductions.isEmpty();
    }

    static Sphynx parse(ArchitectureLines settings) {
        List<Integer> reductions =
                settings.has("reduce-at") || settings.has("reduce") ? settings.numbers("reduce-at") : List.of();
        Function<String, Cell> cell = key -> new Cell(settings.each(Set.of(key), (_, words) -> Cell.Node.parse(words)));
        return new Sphynx(
                settings.number("channels"),
                settings.number("cells"),
                reductions,
                cell.apply("normal"),
                reductions.isEmpty() ? Cell.REDUCE : cell.apply("reduce"));
    }

    @Override
    public Family family() {
        return Family.SPHYNX;
    }

    @Override
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of("channels " + channels, "cells " + depth));
        if (!isFlat()) {
            lines.add("reduce-at " + ArchitectureSyntax.of(reductions));
        }
        normal.nodes().forEach(node -> lines.add("normal " + node));
        if (!isFlat()) {
            reduce.nodes().forEach(node -> lines.add("reduce " + node));
        }
        return lines;
    }

    @Override
    public int addTo(FloatNetwork network) {
        // A flat stack reads many channels, which a narrow inside would lose.
        return addTo(network, normal, reduce, isFlat() ? channels : MIN_INNER);
    }

    /** The same stack with other wirings, and at least {@code leastInner} channels inside each cell. */
    public int addTo(FloatNetwork network, Wiring normalWiring, Wiring reduceWiring, int leastInner) {
        // Each cell starts by mixing channels, so a stem of its own would add nothing to the input.
        int older = FloatNetwork.INPUT;
        int newer = FloatNetwork.INPUT;
        int width = channels;
        for (int position = 0; position < depth; position++) {
            int stride = reductions.contains(position) ? 2 : 1;
            width *= stride * stride;
            int inner = Math.max(leastInner, Math.ceilDiv(width, OUTPUTS_PER_INNER * CHANNEL_BLOCK) * CHANNEL_BLOCK);
            int halving = network.shape(older).height() / network.shape(newer).height();
            List<Integer> states = new ArrayList<>();
            states.add(network.addNormalised(older, inner, Window.square(halving, halving)));
            states.add(network.addNormalised(newer, inner, Window.POINT));
            for (int node = 0; node < Cell.NODES; node++) {
                states.add((stride == 1 ? normalWiring : reduceWiring)
                        .addNode(network, states, state -> state < 2 ? stride : 1));
            }
            int joined = network.add(new Layer.Concat(states.subList(2, states.size())));
            older = newer;
            newer = network.add(new Layer.Relu(network.addNormalised(joined, width, Window.POINT)));
        }
        return newer;
    }
}
