package leafveil.models.training.learning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import leafveil.models.Progress;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.Syllabus;
import leafveil.models.training.data.Timetable;

/** Runs of epochs that make one file. Each keeps a checkpoint beside that file until {@link #finish}. */
public final class Course {
    /** What a run does. */
    public interface Pupil {
        /** The arrays that hold all that it has learned. */
        List<float[]> state();

        /** Returns the loss. */
        float learn(Step step);

        /** A few words on how it is doing. */
        String report();
    }

    private static final int MAX_EPOCHS = 10_000;

    /** A run ends on whole leaves, like those that the model will see. */
    private static final double MIXING_UNTIL = 0.9;

    private final Syllabus syllabus;
    private final int epochs;
    private final double mixing;
    private final long seed;
    private final Path output;
    private final Progress progress;
    private final List<Path> checkpoints = new ArrayList<>();

    /** {@code mixing} is the share of examples that swap a part with another. */
    public Course(Syllabus syllabus, int epochs, double mixing, long seed, Path output, Progress progress) {
        this.syllabus = syllabus;
        this.epochs = requireEpochs(epochs);
        this.mixing = mixing;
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

    public Syllabus syllabus() {
        return syllabus;
    }

    public long seed() {
        return seed;
    }

    /** Runs all epochs, or those that are left. {@code settings} is whatever else decides the result. */
    public void run(String task, String settings, Pupil pupil) throws IOException {
        Path file = Path.of(output + (checkpoints.isEmpty() ? "" : "." + (checkpoints.size() + 1)) + ".checkpoint");
        checkpoints.add(file);
        int fingerprint = Objects.hash(task, settings, epochs, mixing, seed, syllabus.classes(), syllabus.labels());
        var checkpoint = new Checkpoint(file, fingerprint, pupil.state());
        int epoch = 0;
        if (Files.exists(file)) {
            epoch = checkpoint.load();
            progress.note("Going on after epoch " + epoch + ", from " + file);
        }
        var timetable = new Timetable(syllabus, epochs, seed);
        while (epoch < epochs) {
            double loss = runEpoch(task, pupil, timetable.batches(epoch), epoch++);
            checkpoint.save(epoch);
            progress.note(String.format(Locale.ROOT, "Epoch %d: loss %.3f, %s", epoch, loss, pupil.report()));
        }
    }

    /** An epoch depends on the seed and its number alone, so a run can resume. */
    private double runEpoch(String task, Pupil pupil, List<List<Sample>> batches, int epoch) {
        var random = new SplittableRandom(seed * 1_000_003 + epoch);
        int total = epochs * batches.size();
        int done = epoch * batches.size();
        double loss = 0;
        for (List<Sample> samples : batches) {
            Batch batch = Batch.forTraining(syllabus, samples, epoch < MIXING_UNTIL * epochs ? mixing : 0, random);
            loss += pupil.learn(new Step(batch, ++done / (total + 1.0), random));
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
