package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Parameters;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.TrainingData;

/** Trains one float network: its parameters and its optimiser's state. */
public final class NetworkTrainer {
    private static final float LABEL_SMOOTHING = 0.03f;
    private static final int EVAL_BATCH = 64;

    /** From this fraction of a run on, training is aware of quantisation: activations are rounded as in use. */
    private static final double ROUNDING_FROM = 0.8;

    private final FloatNetwork network;
    private final Parameters parameters;
    private final Optimiser optimiser;

    public NetworkTrainer(FloatNetwork network, long seed) {
        this.network = network;
        parameters = new Parameters(network);
        Optimiser.initialise(network, parameters, new Random(seed));
        optimiser = new Optimiser(network, parameters);
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The weights of a choice's parts. */
    public double[] blendWeights(String choice) {
        return parameters.blendWeights(network.firstBlendOf(choice));
    }

    /** The arrays that a checkpoint must hold. */
    public List<float[]> state() {
        return optimiser.state();
    }

    /** Returns the batch's cross-entropy before the step. */
    public float learn(TrainingStep step, Objective objective) {
        try (NDManager manager = Torch.newManager()) {
            var mode = new ForwardPass.Mode(true, step.progress() >= ROUNDING_FROM, objective);
            var forward = new ForwardPass(manager, network, parameters, mode, step.batch());
            NDArray crossEntropy;
            try (GradientCollector collector = Torch.newGradientCollector()) {
                NDArray logits = forward.logits();
                crossEntropy = crossEntropy(logits, step.batch());
                collector.backward(objective.loss(step.batch(), logits, crossEntropy));
            }
            forward.arrays().forEach((slot, array) -> {
                if (objective.learns(slot)) {
                    optimiser.update(slot, array, step.learningRateScale());
                }
            });
            return crossEntropy.getFloat();
        }
    }

    /** The cross-entropy with the batch's classes, under label smoothing. */
    public static NDArray crossEntropy(NDArray logits, Minibatch batch) {
        return crossEntropy(logits, targets(logits.getManager(), batch, (int) logits.size(1)));
    }

    static NDArray crossEntropy(NDArray logits, NDArray targets) {
        return Torch.times(logits.logSoftmax(1).mul(targets).sum(), -1.0 / logits.size(0));
    }

    private static NDArray targets(NDManager manager, Minibatch batch, int classes) {
        return manager.create(batch.targets(classes))
                .reshape(-1, classes)
                .mul(1 - LABEL_SMOOTHING)
                .add(LABEL_SMOOTHING / classes);
    }

    public String report(TrainingData data) {
        return String.format(Locale.ROOT, "held-out accuracy %.1f%%", 100 * accuracy(data.heldOut()));
    }

    /** The fraction of samples that the float network gets right, with its activations rounded. */
    public double accuracy(List<Sample> samples) {
        int right = 0;
        for (int from = 0; from < samples.size(); from += EVAL_BATCH) {
            List<Sample> part = samples.subList(from, Math.min(from + EVAL_BATCH, samples.size()));
            try (NDManager manager = Torch.newManager()) {
                Minibatch batch = Minibatch.plain(network.shape(FloatNetwork.INPUT), part);
                long[] guesses = new ForwardPass(manager, network, parameters, ForwardPass.Mode.USE, batch)
                        .logits()
                        .argMax(1)
                        .toLongArray();
                right += (int) IntStream.range(0, guesses.length)
                        .filter(i -> guesses[i] == part.get(i).label())
                        .count();
            }
        }
        return (double) right / samples.size();
    }

    /** A step of a first-order bilevel search: the design's choices learn from held-out photos, and then the weights from training photos. */
    public float learnInTurn(TrainingStep step, TrainingData data, Objective choices, Objective weights) {
        if (step.mayChoose()) {
            learn(step.heldOut(data), choices);
        }
        return learn(step, weights);
    }
}
