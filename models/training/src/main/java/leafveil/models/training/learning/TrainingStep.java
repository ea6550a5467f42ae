package leafveil.models.training.learning;

import java.util.List;
import java.util.random.RandomGenerator;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.TrainingData;

/**
 * One step of a run.
 *
 * @param progress how much of the run is done, above 0 and below 1
 */
public record TrainingStep(Minibatch batch, double progress, RandomGenerator random) {
    private static final double WARM_UP_FRACTION = 0.02;
    private static final double FAST_FRACTION = 1 / 6.0;
    private static final double CHOOSING_FROM = 0.25;

    /** The schedule: a linear warm-up and a linear decay to zero, halved after the first sixth. */
    public float learningRateScale() {
        return (float) (Math.min(progress / WARM_UP_FRACTION, 1 - progress) * (progress < FAST_FRACTION ? 1 : 0.5));
    }

    /**
     * Whether a search may update its architecture parameters. On untrained weights it would favour operations without
     * any.
     */
    public boolean mayChoose() {
        return progress > CHOOSING_FROM;
    }

    /** This step, on a random batch of held-out examples. */
    public TrainingStep heldOut(TrainingData data) {
        List<Sample> all = data.heldOut();
        List<Sample> picked = random.ints(batch.samples().size(), 0, all.size())
                .mapToObj(all::get)
                .toList();
        return new TrainingStep(Minibatch.forTraining(data, picked, 0, random), progress, random);
    }
}
