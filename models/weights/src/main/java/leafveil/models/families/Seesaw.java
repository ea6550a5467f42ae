package leafveil.models.families;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Window;
import leafveil.models.families.Block.Aggregation;
import leafveil.models.families.Block.Gate;
import leafveil.models.families.Block.Sampling;

/**
 * A Seesaw network: a linear stem that halves the grid, then blocks that make up for few ReLUs with many linear
 * branches, and by using each ReLU's output again.
 *
 * @param adds whether branches are added; otherwise each gets a share of the block's channels
 * @param reuses whether an aggregation block reads all earlier ReLUs, or only the block before it
 */
public record Seesaw(int stem, List<Block> blocks, boolean adds, boolean reuses) implements Architecture {
    private static final int MAX_BLOCKS = 32;

    public Seesaw {
        blocks = List.copyOf(blocks);
        ArchitectureSyntax.within("the stem's channels", stem, 1, Block.MAX_CHANNELS);
        ArchitectureSyntax.within("the number of blocks", blocks.size(), 1, MAX_BLOCKS);
        if (blocks.getLast() instanceof Sampling last && last.gate() == Gate.LINEAR) {
            throw new IllegalArgumentException("the last block must end in a ReLU");
        }
    }

    /** Two units of sampling blocks, each ended by an aggregation block. */
    public static Seesaw of(int channels, int fine, int coarse, Gate gate, List<Branch> branches) {
        List<Block> blocks = new ArrayList<>(Collections.nCopies(fine, new Sampling(channels, gate, branches)));
        blocks.add(new Aggregation(2 * channels));
        blocks.addAll(Collections.nCopies(coarse, new Sampling(2 * channels, gate, branches)));
        blocks.add(new Aggregation(8 * channels));
        return new Seesaw(channels, blocks, true, true);
    }

    static Seesaw usual(int channels) {
        return of(channels, 2, 2, Gate.RELU, Branch.named(List.of("skip", "point", "conv-3")));
    }

    static Seesaw parse(ArchitectureLines settings) {
        return new Seesaw(
                settings.number("stem"),
                settings.each(Set.of("sample", "aggregate"), Block::parse),
                settings.oneOf("join", List.of("add", "concat")).equals("add"),
                settings.oneOf("reuse", List.of("all", "none")).equals("all"));
    }

    /** The choice among a block's branches. */
    public static String branchesOf(int block) {
        return "branches " + block;
    }

    /** The choice between a ReLU, which comes first, and none. */
    public static String gateOf(int block) {
        return "gate " + block;
    }

    @Override
    public Family family() {
        return Family.SEESAW;
    }

    @Override
    public List<String> lines() {
        List<String> lines = new ArrayList<>(
                List.of("join " + (adds ? "add" : "concat"), "reuse " + (reuses ? "all" : "none"), "stem " + stem));
        blocks.forEach(block -> lines.add(block.toString()));
        return lines;
    }

    @Override
    public int addTo(FloatNetwork network) {
        int last = network.addNormalised(FloatNetwork.INPUT, stem, Window.square(2, 2));
        List<Integer> activated = new ArrayList<>();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            last = switch (block) {
                case Sampling sampling -> sample(network, index, sampling, last);
                case Aggregation aggregation -> aggregate(network, index, aggregation.channels(), last, activated);
            };
            if (reuses && !(block instanceof Sampling sampling && sampling.gate() == Gate.LINEAR)) {
                activated.add(last);
            }
        }
        return last;
    }

    private int sample(FloatNetwork network, int index, Sampling block, int from) {
        List<Integer> parts = block.branches().stream()
                .map(branch -> branch.addTo(network, from))
                .toList();
        int joined = joined(network, index, parts, block.channels());
        return switch (block.gate()) {
            case RELU -> network.add(new Layer.Relu(joined));
            case LINEAR -> joined;
            case OPEN ->
                network.add(new Layer.Blend(gateOf(index), List.of(network.add(new Layer.Relu(joined)), joined)));
        };
    }

    private int aggregate(FloatNetwork network, int index, int channels, int last, List<Integer> activated) {
        List<Integer> parts =
                new ArrayList<>(List.of(network.add(new Layer.Conv(last, channels, Window.square(2, 2)))));
        for (int earlier : activated) {
            if (earlier != last) {
                // Together these are one strided convolution, whose taps share their weights.
                int stride = 2
                        * network.shape(earlier).height()
                        / network.shape(last).height();
                int pooled = network.add(new Layer.Pool(earlier, Window.square(stride, stride)));
                parts.add(network.add(new Layer.Conv(pooled, channels, Window.POINT)));
            }
        }
        return network.add(new Layer.Relu(joined(network, index, parts, channels)));
    }

    private int joined(FloatNetwork network, int index, List<Integer> parts, int channels) {
        if (adds) {
            int sum = network.add(new Layer.Blend(branchesOf(index), parts));
            return network.shape(sum).channels() == channels
                    ? network.add(new Layer.Norm(sum))
                    : network.addNormalised(sum, channels, Window.POINT);
        }
        List<Integer> present =
                parts.stream().filter(part -> part != Layer.Blend.NOTHING).toList();
        List<Integer> narrowed = IntStream.range(0, Math.min(channels, present.size()))
                .mapToObj(i -> network.add(
                        new Layer.Conv(present.get(i), Math.ceilDiv(channels - i, present.size()), Window.POINT)))
                .toList();
        return network.add(new Layer.Norm(network.add(new Layer.Concat(narrowed))));
    }
}
