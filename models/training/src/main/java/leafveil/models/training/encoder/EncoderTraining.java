package leafveil.models.training.encoder;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import leafveil.models.Progress;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.encoder.Tokens;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Release;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.Syllabus;
import leafveil.models.training.learning.Adam;
import leafveil.models.training.learning.Course;
import leafveil.models.training.learning.Learner;
import leafveil.models.training.learning.Step;
import leafveil.models.training.learning.Torch;
import leafveil.models.weights.encoder.Dense;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;

/** From photos to an encoder's file. An interrupted run goes on from a checkpoint beside that file. */
public final class EncoderTraining implements Course.Pupil {
    /** The depths are multiplicative, before and after folding. The accuracy is on the held-out photos. */
    public record Result(int depthBefore, int depthAfter, int heldOut, double accuracy) {}

    private static final int WIDTH = 32;
    private static final int HEADS = 2;
    private static final int BLOCKS = 2;
    private static final int SCALE_BITS = 30;
    private static final float RATE = 0.012f;

    private final Syllabus data;
    private final Layers layers;
    private final IdentityHashMap<float[], List<float[]>> averages = new IdentityHashMap<>();

    private EncoderTraining(Syllabus data, Layers layers) {
        this.data = data;
        this.layers = layers;
        layers.arrays.forEach(array -> averages.put(array, List.of(new float[array.length], new float[array.length])));
    }

    public static Result run(Syllabus data, Identity identity, int epochs, long seed, Path file, Progress progress)
            throws IOException {
        var plan =
                new EncoderPlan(identity, new Calibration(EncoderPlan.SCORE_UNIT, 1), WIDTH, HEADS, BLOCKS, SCALE_BITS);
        var pupil = new EncoderTraining(data, new Layers(plan, seed));
        var course = new Course(data, epochs, 0, seed, file, progress);
        course.run("Training", "encoder", pupil);

        Encoder encoder = pupil.layers.folded();
        List<Trial> plain = trials(encoder, data.heldOut());
        List<Trial> all = Stream.concat(plain.stream(), trials(encoder, data.heldOutRestaged()).stream())
                .toList();
        Calibrator.Fitted fitted = Calibrator.fit(identity, all, EncoderPlan.SCORE_UNIT);
        int other = identity.classes().indexOf(Identity.OTHER);
        Dense handicapped = encoder.classifier()
                .before(_ -> 1, label -> label == other ? -fitted.handicap() * EncoderPlan.SCORE_UNIT : 0);
        EncoderFile.write(
                new Encoder(plan, encoder.embedding(), encoder.blocks(), handicapped)
                        .with(fitted.calibration(), SCALE_BITS),
                file);
        course.finish();
        return new Result(
                encoder.depth() + pupil.layers.levelsFolded(), encoder.depth(), plain.size(), accuracy(plain));
    }

    @Override
    public List<float[]> state() {
        return layers.arrays.stream()
                .flatMap(array -> Stream.concat(Stream.of(array), averagesOf(array).stream()))
                .toList();
    }

    @Override
    public float learn(Step step) {
        try (NDManager manager = Torch.newManager()) {
            var pass = new Pass(manager, layers, true);
            NDArray loss;
            try (GradientCollector collector = Torch.newGradientCollector()) {
                loss = Learner.crossEntropy(pass.logits(step.batch()), step.batch());
                collector.backward(loss);
            }
            pass.learned.forEach((values, array) -> Adam.step(
                    values,
                    array.getGradient().toFloatArray(),
                    averagesOf(values).getFirst(),
                    averagesOf(values).getLast(),
                    RATE * step.pace()));
            return loss.getFloat();
        }
    }

    @Override
    public String report() {
        return String.format(
                Locale.ROOT, "held-out accuracy %.1f%%", 100 * accuracy(trials(layers.folded(), data.heldOut())));
    }

    private List<float[]> averagesOf(float[] array) {
        return Objects.requireNonNull(averages.get(array));
    }

    private static List<Trial> trials(Encoder encoder, List<Sample> samples) {
        return samples.parallelStream()
                .map(sample -> new Trial(
                        encoder.answer(sample.input(Tokens.GRID), Release.SCORES).scores().stream()
                                .mapToInt(score -> score)
                                .toArray(),
                        sample.label()))
                .toList();
    }

    private static double accuracy(List<Trial> trials) {
        return (double) trials.stream().filter(Trial::right).count() / trials.size();
    }
}
