package leafveil.models.training.learning;

import static ai.djl.ndarray.types.DataType.FLOAT32;
import static ai.djl.ndarray.types.DataType.UINT8;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import leafveil.models.compiler.Layer;
import leafveil.models.spec.Shape;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.TrainingData;

/** A batch of samples, as [place, photo, channel]. */
public final class Minibatch {
    /** The standard deviation of a random offset to each channel, for differences between cameras. */
    private static final double CHANNEL_SHIFT = 2.5;

    /** A network is invariant to rolls by its total stride, so only short ones add anything. */
    private static final int ROLLS = 4;

    private final Shape shape;
    private final List<Sample> samples;
    private final byte[] cells;
    private final float[] shifts;

    /** For each photo, how much of it is from the next photo or, if negative, from the one before. */
    private final float[] borrowed;

    private Minibatch(Shape shape, List<Sample> samples) {
        this.shape = shape;
        this.samples = samples;
        cells = new byte[samples.size() * shape.size()];
        shifts = new float[samples.size() * shape.channels()];
        borrowed = new float[samples.size()];
    }

    public static Minibatch plain(Shape shape, List<Sample> samples) {
        var batch = new Minibatch(shape, samples);
        IntStream.range(0, samples.size()).forEach(photo -> batch.place(photo, place -> place));
        return batch;
    }

    /** Augments the samples where the data set allows it. */
    public static Minibatch forTraining(
            TrainingData data, List<Sample> samples, double cutMix, RandomGenerator random) {
        return data.allowsFlips() ? augmented(data.input(), samples, cutMix, random) : plain(data.input(), samples);
    }

    /**
     * Rotates, flips, rolls and offsets each sample at random, and applies CutMix to a fraction {@code cutMix} of the
     * pairs.
     */
    public static Minibatch augmented(Shape shape, List<Sample> samples, double cutMix, RandomGenerator random) {
        var batch = new Minibatch(shape, samples);
        int side = shape.width();
        for (int photo = 0; photo < samples.size(); photo++) {
            int[] rows = line(side, random);
            int[] columns = line(side, random);
            batch.place(
                    photo,
                    random.nextBoolean()
                            ? place -> rows[place / side] * side + columns[place % side]
                            : place -> rows[place % side] * side + columns[place / side]);
        }
        for (int photo = samples.size() - 2; photo >= 0; photo -= 2) {
            if (random.nextDouble() < cutMix) {
                batch.swapRows(photo, random.nextInt(side / 4, side / 2 + 1));
            }
        }
        for (int i = 0; i < batch.shifts.length; i++) {
            batch.shifts[i] = (float) random.nextGaussian(0, CHANNEL_SHIFT);
        }
        return batch;
    }

    private static int[] line(int side, RandomGenerator random) {
        int direction = random.nextBoolean() ? 1 : -1;
        int roll = random.nextInt(ROLLS) - ROLLS / 2;
        return IntStream.range(0, side)
                .map(i -> Math.floorMod(direction * i + roll, side))
                .toArray();
    }

    private void place(int photo, IntUnaryOperator source) {
        int channels = shape.channels();
        byte[] own = samples.get(photo).cells();
        for (int place = 0; place < shape.area(); place++) {
            System.arraycopy(
                    own,
                    source.applyAsInt(place) * channels,
                    cells,
                    (place * samples.size() + photo) * channels,
                    channels);
        }
    }

    /** CutMix, between a photo and the next. */
    private void swapRows(int photo, int rows) {
        int channels = shape.channels();
        for (int place = 0; place < rows * shape.width(); place++) {
            for (int at = (place * samples.size() + photo) * channels, end = at + channels; at < end; at++) {
                byte own = cells[at];
                cells[at] = cells[at + channels];
                cells[at + channels] = own;
            }
        }
        // A leaf is widest in the middle of its grid.
        float fraction = (float) (1 - Math.cos(Math.PI * rows / shape.height())) / 2;
        borrowed[photo] = fraction;
        borrowed[photo + 1] = -fraction;
    }

    /** How much each photo is of each class, as [photo, class]. */
    float[] targets(int classes) {
        return mixed(classes, (sample, label) -> sample.label() == label ? 1 : 0);
    }

    /** The same from the samples' {@link Sample#softLabel}s. */
    float[] softTargets(int classes) {
        return mixed(classes, (sample, label) -> sample.softLabel()[label]);
    }

    private float[] mixed(int classes, ToDoubleBiFunction<Sample, Integer> fractionOf) {
        float[] targets = new float[samples.size() * classes];
        for (int i = 0; i < targets.length; i++) {
            int photo = i / classes;
            float fraction = Math.abs(borrowed[photo]);
            Sample lender = samples.get(photo + (int) Math.signum(borrowed[photo]));
            targets[i] = (float) ((1 - fraction) * fractionOf.applyAsDouble(samples.get(photo), i % classes)
                    + fraction * fractionOf.applyAsDouble(lender, i % classes));
        }
        return targets;
    }

    List<Sample> samples() {
        return samples;
    }

    public FeatureMaps scaled(NDManager manager, Layer.Input scaling) {
        NDArray offsets = manager.create(shifts)
                .reshape(samples.size(), -1)
                .mul(scaling.gain())
                .add(scaling.offset());
        NDArray values = manager.create(ByteBuffer.wrap(cells), new ai.djl.ndarray.types.Shape(cells.length), UINT8)
                .toType(FLOAT32, false)
                .reshape(shape.area(), samples.size(), -1);
        return FeatureMaps.byPosition(shape.width(), values.muli(scaling.gain()).addi(offsets));
    }
}
