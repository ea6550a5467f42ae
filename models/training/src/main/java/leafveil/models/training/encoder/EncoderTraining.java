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
import leafveil.io.Progress;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.TrainingData;
import leafveil.models.training.learning.Adam;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.Torch;
import leafveil.models.training.learning.TrainingLoop;
import leafveil.models.training.learning.TrainingStep;
import leafveil.models.weights.encoder.Dense;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;

/** From photos to an encoder's file. An interrupted run goes on from a checkpoint beside that file. */
public final class EncoderTraining implements TrainingLoop.Trainable {
    /** The depths are multiplicative, before and after fusing. The accuracy is on the held-out photos. */
    public record Result(int depthBefore, int depthAfter, int heldOut, double accuracy) {}

    private static final int WIDTH = 32;
    private static final int HEADS = 2;
    private static final int BLOCKS = 2;
    private static final int SCALE_BITS = 30;
    private static final float RATE = 0.012f;

    private final TrainingData data;
    private final EncoderLayers layers;
    private final IdentityHashMap<float[], List<float[]>> averages = new IdentityHashMap<>();

    private EncoderTraining(TrainingData data, EncoderLayers layers) {
        this.data = data;
        this.layers = layers;
        layers.arrays.forEach(array -> averages.put(array, List.of(new float[array.length], new float[array.length])));
    }

    public static Result run(
            TrainingData data, ModelMetadata metadata, int epochs, long seed, Path file, Progress progress)
            throws IOException {
        var spec = new CkksModelSpec(
                metadata, new Calibration(CkksModelSpec.SCORE_UNIT, 1), WIDTH, HEADS, BLOCKS, SCALE_BITS);
        var student = new EncoderTraining(data, new EncoderLayers(spec, seed));
        var loop = new TrainingLoop(data, epochs, 0, seed, file, progress);
        loop.run("Training", "encoder", student);

        Encoder encoder = student.layers.fused();
        List<Trial> plain = trials(encoder, data.heldOut());
        List<Trial> all = Stream.concat(plain.stream(), trials(encoder, data.heldOutRestaged()).stream())
                .toList();
        Calibrator.Fitted fitted = Calibrator.fit(
                metadata,
                all,
                data.heldOutOthers().stream().map(crop -> trials(encoder, crop)).toList(),
                CkksModelSpec.SCORE_UNIT);
        int other = metadata.classes().indexOf(ModelMetadata.OTHER);
        Dense corrected = encoder.classifier()
                .before(_ -> 1, label -> label == other ? -fitted.priorCorrection() * CkksModelSpec.SCORE_UNIT : 0);
        EncoderFile.write(
                new Encoder(spec, encoder.embedding(), encoder.blocks(), corrected)
                        .with(fitted.calibration(), SCALE_BITS),
                file);
        loop.finish();
        return new Result(
                encoder.depth() + student.layers.levelsFused(), encoder.depth(), plain.size(), accuracy(plain));
    }

    @Override
    public List<float[]> state() {
        return layers.arrays.stream()
                .flatMap(array -> Stream.concat(Stream.of(array), averagesOf(array).stream()))
                .toList();
    }

    @Override
    public float learn(TrainingStep step) {
        try (NDManager manager = Torch.newManager()) {
            var pass = new EncoderForwardPass(manager, layers, true);
            NDArray loss;
            try (GradientCollector collector = Torch.newGradientCollector()) {
                loss = NetworkTrainer.crossEntropy(pass.logits(step.batch()), step.batch());
                collector.backward(loss);
            }
            pass.learned.forEach((values, array) -> Adam.step(
                    values,
                    array.getGradient().toFloatArray(),
                    averagesOf(values).getFirst(),
                    averagesOf(values).getLast(),
                    RATE * step.learningRateScale()));
            return loss.getFloat();
        }
    }

    @Override
    public String report() {
        return String.format(
                Locale.ROOT, "held-out accuracy %.1f%%", 100 * accuracy(trials(layers.fused(), data.heldOut())));
    }

    private List<float[]> averagesOf(float[] array) {
        return Objects.requireNonNull(averages.get(array));
    }

    private static List<Trial> trials(Encoder encoder, List<Sample> samples) {
        return samples.parallelStream()
                .map(sample -> new Trial(
                        encoder.answer(sample.input(LeafGridSpec.SHAPE), OutputPolicy.SCORES).scores().stream()
                                .mapToInt(score -> score)
                                .toArray(),
                        sample.label()))
                .toList();
    }

    private static double accuracy(List<Trial> trials) {
        return (double) trials.stream().filter(Trial::right).count() / trials.size();
    }
}
