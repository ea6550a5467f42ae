package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import leafveil.models.compiler.Network;
import leafveil.models.compiler.Parameters;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.Syllabus;

/** A network and what it has learned so far. */
public final class Learner {
    private static final float LABEL_SMOOTHING = 0.03f;
    private static final int EXAM_BATCH = 64;

    /** From this share of a run on, training is aware of quantisation: activations are rounded as in use. */
    private static final double ROUNDING_FROM = 0.8;

    private final Network network;
    private final Parameters parameters;
    private final Optimiser optimiser;

    public Learner(Network network, long seed) {
        this.network = network;
        parameters = new Parameters(network);
        Optimiser.initialise(network, parameters, new Random(seed));
        optimiser = new Optimiser(network, parameters);
    }

    public Parameters parameters() {
        return parameters;
    }

    /** The weights of a choice's parts. */
    public double[] shares(String choice) {
        return parameters.shares(network.firstBlendOf(choice));
    }

    /** The arrays that a checkpoint must hold. */
    public List<float[]> state() {
        return optimiser.state();
    }

    /** Returns the batch's cross-entropy before the step. */
    public float learn(Step step, Objective objective) {
        try (NDManager manager = Torch.newManager()) {
            var mode = new Forward.Mode(true, step.progress() >= ROUNDING_FROM, objective);
            var forward = new Forward(manager, network, parameters, mode, step.batch());
            NDArray crossEntropy;
            try (GradientCollector collector = Torch.newGradientCollector()) {
                NDArray logits = forward.logits();
                crossEntropy = crossEntropy(logits, step.batch());
                collector.backward(objective.loss(step.batch(), logits, crossEntropy));
            }
            forward.arrays().forEach((slot, array) -> {
                if (objective.learns(slot)) {
                    optimiser.update(slot, array, step.pace());
                }
            });
            return crossEntropy.getFloat();
        }
    }

    /** Against the batch's classes, a little smoothed. */
    public static NDArray crossEntropy(NDArray logits, Batch batch) {
        return crossEntropy(logits, targets(logits.getManager(), batch, (int) logits.size(1)));
    }

    static NDArray crossEntropy(NDArray logits, NDArray targets) {
        return Torch.times(logits.logSoftmax(1).mul(targets).sum(), -1.0 / logits.size(0));
    }

    private static NDArray targets(NDManager manager, Batch batch, int classes) {
        return manager.create(batch.targets(classes))
                .reshape(-1, classes)
                .mul(1 - LABEL_SMOOTHING)
                .add(LABEL_SMOOTHING / classes);
    }

    public String report(Syllabus syllabus) {
        return String.format(Locale.ROOT, "held-out accuracy %.1f%%", 100 * accuracy(syllabus.heldOut()));
    }

    /** The share of samples that the float network gets right, with its activations rounded. */
    public double accuracy(List<Sample> samples) {
        int right = 0;
        for (int from = 0; from < samples.size(); from += EXAM_BATCH) {
            List<Sample> part = samples.subList(from, Math.min(from + EXAM_BATCH, samples.size()));
            try (NDManager manager = Torch.newManager()) {
                Batch batch = Batch.plain(network.shape(Network.INPUT), part);
                long[] guesses = new Forward(manager, network, parameters, Forward.Mode.USE, batch)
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
}
