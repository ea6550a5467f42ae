package leafveil.models.families;

import java.util.List;
import java.util.Set;

/** One block of a {@link Seesaw} network. */
public sealed interface Block {
    int MAX_CHANNELS = 2560;

    /** What follows a sampling block's branches. */
    enum Gate {
        RELU,
        LINEAR,
        /** Both, for a search to choose between. */
        OPEN;

        @Override
        public String toString() {
            return ArchitectureSyntax.of(this);
        }
    }

    /** Linear branches side by side, on one grid. */
    record Sampling(int channels, Gate gate, List<Branch> branches) implements Block {
        public Sampling {
            branches = List.copyOf(branches);
            ArchitectureSyntax.within("a block's channels", channels, 1, MAX_CHANNELS);
            if (Set.copyOf(branches).size() != branches.size()
                    || branches.stream().allMatch(branch -> branch.kind() == Branch.Kind.NONE)) {
                throw new IllegalArgumentException(
                        "a sampling block needs a branch other than none, and each branch once");
            }
        }

        @Override
        public String toString() {
            return "sample " + channels + " " + gate + " " + ArchitectureSyntax.of(branches);
        }
    }

    /** Halves the grid, joins the earlier ReLUs' outputs, and ends in a ReLU. */
    record Aggregation(int channels) implements Block {
        public Aggregation {
            ArchitectureSyntax.within("a block's channels", channels, 1, MAX_CHANNELS);
        }

        @Override
        public String toString() {
            return "aggregate " + channels;
        }
    }

    static Block parse(String key, List<String> words) {
        if (key.equals("aggregate") && words.size() == 1) {
            return new Aggregation(ArchitectureSyntax.number(words.getFirst()));
        }
        if (key.equals("aggregate") || words.size() < 3) {
            throw new IllegalArgumentException("a block is like 'sample 32 relu skip conv-3' or 'aggregate 64'");
        }
        return new Sampling(
                ArchitectureSyntax.number(words.get(0)),
                ArchitectureSyntax.oneOf(words.get(1), List.of(Gate.RELU, Gate.LINEAR)),
                Branch.named(words.subList(2, words.size())));
    }
}
