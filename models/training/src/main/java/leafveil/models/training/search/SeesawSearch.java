package leafveil.models.training.search;

import ai.djl.ndarray.NDArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Parameters;
import leafveil.models.families.Block;
import leafveil.models.families.Block.Gate;
import leafveil.models.families.Block.Sampling;
import leafveil.models.families.Branch;
import leafveil.models.families.Seesaw;
import leafveil.models.spec.Shape;
import leafveil.models.training.data.TrainingData;
import leafveil.models.training.learning.Minibatch;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.Torch;
import leafveil.models.training.learning.TrainingLoop;
import leafveil.models.training.learning.TrainingStep;

/**
 * Seesaw's Algorithm 1. Weights and branch logits learn from training batches, and in turn the gates, which place the
 * ReLUs, from held-out ones.
 */
final class SeesawSearch implements TrainingLoop.Trainable {

    // The paper has 0.001, 0.1 and 0.001, for runs over a hundred times as long.
    private static final float VARIANCE_WEIGHT = 10;
    private static final float BUDGET_WEIGHT = 0.3f;
    private static final double PRUNING_THRESHOLD = 0.08;

    /** The search runs on no more channels than this, and its result is widened to the budget. */
    private static final int SEARCH_CHANNELS = 16;

    private final Seesaw open;
    private final TrainingData data;
    private final int budget;
    private final FloatNetwork network;
    private final NetworkTrainer trainer;

    /** The ReLUs behind each gate, by its block. */
    private final Map<Integer, Integer> costs = new TreeMap<>();

    private final int fixedCost;

    static Seesaw run(int budget, TrainingLoop loop) throws IOException {
        Shape input = loop.data().input();
        // With as many channels as the budget has planes of the input's grid, it pays for about two thirds of the
        // ReLUs.
        int channels = budget / input.area();
        int narrow = Math.min(channels, SEARCH_CHANNELS);
        var search = new SeesawSearch(supermodel(narrow), narrow * input.area(), loop.data(), loop.seed());
        loop.run("Searching blocks", String.valueOf(narrow), search);
        return search.pruned(supermodel(channels));
    }

    private static Seesaw supermodel(int channels) {
        return Seesaw.of(channels, 3, 4, Gate.OPEN, Branch.ALL);
    }

    SeesawSearch(Seesaw open, int budget, TrainingData data, long seed) {
        this.open = open;
        this.budget = budget;
        this.data = data;
        network = open.build(data.input(), data.classes().size());
        trainer = new NetworkTrainer(network, seed);
        for (int block = 0; block < open.blocks().size(); block++) {
            if (open.blocks().get(block) instanceof Sampling) {
                costs.put(
                        block,
                        network.shape(network.firstBlendOf(Seesaw.gateOf(block)))
                                .size());
            }
        }
        fixedCost =
                network.relus() - costs.values().stream().mapToInt(cost -> cost).sum();
    }

    @Override
    public List<float[]> state() {
        return trainer.state();
    }

    @Override
    public float learn(TrainingStep step) {
        return trainer.learnInTurn(step, data, new Draw(true, step), new Draw(false, step));
    }

    @Override
    public String report() {
        return costs.keySet().stream()
                .map(block -> Math.round(100 * reluChance(block)) + "%")
                .collect(Collectors.joining(" ", "each block's chance of a ReLU ", ""));
    }

    private double reluChance(int block) {
        return trainer.blendWeights(Seesaw.gateOf(block))[0];
    }

    /** A supermodel of any width, with the likeliest ReLUs that the budget pays for, and the branches that matter. */
    Seesaw pruned(Seesaw supermodel) {
        List<Block> blocks = new ArrayList<>(supermodel.blocks());
        int left = budget - fixedCost;
        for (int block : costs.keySet().stream()
                .sorted(Comparator.comparingDouble(each -> -reluChance(each)))
                .toList()) {
            int cost = Objects.requireNonNull(costs.get(block));
            Gate gate = cost <= left ? Gate.RELU : Gate.LINEAR;
            left -= gate == Gate.RELU ? cost : 0;
            blocks.set(block, new Sampling(((Sampling) blocks.get(block)).channels(), gate, keptBranches(block)));
        }
        return new Seesaw(supermodel.stem(), blocks, true, true);
    }

    /** The strongest branch always stays. */
    private List<Branch> keptBranches(int block) {
        List<Branch> branches = ((Sampling) open.blocks().get(block)).branches();
        double[] blendWeights = trainer.blendWeights(Seesaw.branchesOf(block));
        List<Integer> ranked = IntStream.range(0, blendWeights.length)
                .filter(i -> branches.get(i).kind() != Branch.Kind.NONE)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -blendWeights[i]))
                .toList();
        double least = Math.min(PRUNING_THRESHOLD, blendWeights[ranked.getFirst()]);
        return ranked.stream()
                .filter(i -> blendWeights[i] >= least)
                .map(branches::get)
                .toList();
    }

    /** One step's network: each gate is drawn as a ReLU or none, and the gradient passes straight to its chances. */
    private final class Draw implements Objective {
        private final boolean movesGates;
        private final TrainingStep step;
        private final List<NDArray> variances = new ArrayList<>();
        private final List<NDArray> relus = new ArrayList<>();

        Draw(boolean movesGates, TrainingStep step) {
            this.movesGates = movesGates;
            this.step = step;
        }

        @Override
        public boolean learns(Parameters.Slot slot) {
            return movesGates
                    == costs.keySet().stream()
                            .anyMatch(block -> network.firstBlendOf(Seesaw.gateOf(block)) == slot.layer());
        }

        @Override
        public NDArray blendWeights(String choice, NDArray softmax) {
            for (Map.Entry<Integer, Integer> gate : costs.entrySet()) {
                if (choice.equals(Seesaw.branchesOf(gate.getKey()))) {
                    variances.add(softmax.sub(softmax.mean()).square().mean());
                } else if (choice.equals(Seesaw.gateOf(gate.getKey()))) {
                    float on = step.random().nextDouble() < reluChance(gate.getKey()) ? 1 : 0;
                    NDArray drawn = softmax.sub(softmax.stopGradient())
                            .add(softmax.getManager().create(new float[] {on, 1 - on}));
                    relus.add(Torch.times(drawn.get(0), gate.getValue()));
                    return drawn;
                }
            }
            return softmax;
        }

        @Override
        public NDArray loss(Minibatch batch, NDArray logits, NDArray crossEntropy) {
            // Until the weights mean something, the variance would only widen a chance lead.
            if (!step.mayChoose()) {
                return crossEntropy;
            }
            NDArray miss = Torch.times(sum(relus).add(fixedCost - budget), 1.0 / budget)
                    .abs();
            return crossEntropy
                    .sub(Torch.times(sum(variances), VARIANCE_WEIGHT))
                    .add(Torch.times(miss, BUDGET_WEIGHT));
        }

        private static NDArray sum(List<NDArray> terms) {
            return terms.stream().reduce(NDArray::add).orElseThrow();
        }
    }
}
