package leafveil.models.training.learning;

import java.util.List;
import java.util.random.RandomGenerator;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.Syllabus;

/**
 * One step of a run.
 *
 * @param progress how much of the run is done, above 0 and below 1
 */
public record Step(Batch batch, double progress, RandomGenerator random) {
    private static final double WARM_UP_SHARE = 0.02;
    private static final double FAST_SHARE = 1 / 6.0;
    private static final double CHOOSING_FROM = 0.25;

    /** A warm-up and then a straight fall to zero, halved once the first epochs have found the rough shape. */
    public float pace() {
        return (float) (Math.min(progress / WARM_UP_SHARE, 1 - progress) * (progress < FAST_SHARE ? 1 : 0.5));
    }

    /** Whether a search may move its choices. Until the weights mean something, it would favour what needs none. */
    public boolean mayChoose() {
        return progress > CHOOSING_FROM;
    }

    /** This step, on a random batch of held-out examples. */
    public Step heldOut(Syllabus syllabus) {
        List<Sample> all = syllabus.heldOut();
        List<Sample> picked = random.ints(batch.samples().size(), 0, all.size())
                .mapToObj(all::get)
                .toList();
        return new Step(Batch.forTraining(syllabus, picked, 0, random), progress, random);
    }
}
