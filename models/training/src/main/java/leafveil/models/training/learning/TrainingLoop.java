package leafveil.models.training.learning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import leafveil.io.Progress;
import leafveil.models.training.data.BatchSampler;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.TrainingData;

/**
 * Runs the epochs of one or more phases. Each phase keeps a checkpoint beside the output file until {@link #finish}.
 */
public final class TrainingLoop {
    /** What a loop trains. */
    public interface Trainable {
        /** The arrays that hold all that it has learned. */
        List<float[]> state();

        /** Returns the loss. */
        float learn(TrainingStep step);

        /** A few words on its progress, for the log. */
        String report();
    }

    private static final int MAX_EPOCHS = 10_000;

    /** A run ends without CutMix, on whole leaves like those that the model will see. */
    private static final double CUT_MIX_UNTIL = 0.9;

    private final TrainingData data;
    private final int epochs;
    private final double cutMix;
    private final long seed;
    private final Path output;
    private final Progress progress;
    private final List<Path> checkpoints = new ArrayList<>();

    /** {@code cutMix} is the fraction of examples that get CutMix. */
    public TrainingLoop(TrainingData data, int epochs, double cutMix, long seed, Path output, Progress progress) {
        this.data = data;
        this.epochs = requireEpochs(epochs);
        this.cutMix = cutMix;
        this.seed = seed;
        this.output = output;
        this.progress = progress;
    }

    public static int requireEpochs(int epochs) {
        if (epochs < 1 || epochs > MAX_EPOCHS) {
            throw new IllegalArgumentException("the number of epochs must be 1 to 10,000");
        }
        return epochs;
    }

    public TrainingData data() {
        return data;
    }

    public long seed() {
        return seed;
    }

    /** Runs all epochs, or those that are left. {@code settings} is whatever else decides the result. */
    public void run(String task, String settings, Trainable student) throws IOException {
        Path file = Path.of(output + (checkpoints.isEmpty() ? "" : "." + (checkpoints.size() + 1)) + ".checkpoint");
        checkpoints.add(file);
        int fingerprint = Objects.hash(task, settings, epochs, cutMix, seed, data.classes(), data.labels());
        var checkpoint = new Checkpoint(file, fingerprint, student.state());
        int epoch = 0;
        if (Files.exists(file)) {
            epoch = checkpoint.load();
            progress.note("Going on after epoch " + epoch + ", from " + file);
        }
        var sampler = new BatchSampler(data, epochs, seed);
        while (epoch < epochs) {
            double loss = runEpoch(task, student, sampler.batches(epoch), epoch++);
            checkpoint.save(epoch);
            progress.note(String.format(Locale.ROOT, "Epoch %d: loss %.3f, %s", epoch, loss, student.report()));
        }
    }

    /** An epoch depends on the seed and its number alone, so a run can resume. */
    private double runEpoch(String task, Trainable student, List<List<Sample>> batches, int epoch) {
        var random = new SplittableRandom(seed * 1_000_003 + epoch);
        int total = epochs * batches.size();
        int done = epoch * batches.size();
        double loss = 0;
        for (List<Sample> samples : batches) {
            Minibatch batch = Minibatch.forTraining(data, samples, epoch < CUT_MIX_UNTIL * epochs ? cutMix : 0, random);
            loss += student.learn(new TrainingStep(batch, ++done / (total + 1.0), random));
            progress.advanced(task, done, total);
        }
        if (!Double.isFinite(loss)) {
            throw new IllegalStateException("learning diverged in epoch " + (epoch + 1) + "; try another seed");
        }
        return loss / batches.size();
    }

    /** Removes the checkpoints, once the output is written. */
    public void finish() throws IOException {
        for (Path file : checkpoints) {
            Files.delete(file);
        }
    }
}
