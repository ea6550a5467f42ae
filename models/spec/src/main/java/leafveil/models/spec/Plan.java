package leafveil.models.spec;

import java.util.List;

/**
 * A model without its weights. Tensor 0 is the input, of bytes, and stage {@code i} makes tensor {@code i + 1}.
 */
public record Plan(ModelMetadata metadata, Shape input, List<Stage> stages, Calibration calibration) {
    public static final int INPUT_MAX = 255;

    /** A trained network reads a byte as {@code value * INPUT_GAIN + INPUT_OFFSET}, which has about unit spread. */
    public static final float INPUT_GAIN = 1 / 32f;

    public static final float INPUT_OFFSET = -4;

    static final int MAX_STAGES = 256;
    public static final long MAX_WEIGHTS = 1L << 26;
    static final long MAX_RELUS = 1L << 24;

    public Plan {
        stages = List.copyOf(stages);
        Require.within("the number of stages", stages.size(), 1, MAX_STAGES);
        long weights = 0;
        long relus = 0;
        for (int index = 0; index < stages.size(); index++) {
            Stage stage = stages.get(index);
            for (ConvSpec conv : stage.convs()) {
                Require.within("a link's source", conv.source(), 0, index);
                Shape source = conv.source() == 0
                        ? input
                        : stages.get(conv.source() - 1).shape();
                Require.that(conv.fits(source), "a link does not match the shape of its source");
            }
            Require.that(
                    (stage.activation() instanceof Activation.None) == (index == stages.size() - 1),
                    "the last stage, and no other, must be without an activation");
            weights += (long) stage.channels() * stage.taps();
            relus += stage.relus();
        }
        Require.within("the number of weights", weights, 1, MAX_WEIGHTS);
        Require.within("the number of ReLUs", relus, 0, MAX_RELUS);
        Require.that(
                stages.getLast().shape().equals(new Shape(metadata.classes().size(), 1, 1)),
                "the last stage does not give one score for each class");
    }

    /** The largest value in a tensor, given the stages up to it. No tensor that a convolution reads is negative. */
    public static int maxOf(int tensor, List<Stage> stages) {
        return tensor == 0 ? INPUT_MAX : stages.get(tensor - 1).activation().max();
    }

    public Shape shapeOf(int tensor) {
        return tensor == 0 ? input : stages.get(tensor - 1).shape();
    }

    /** The width at which a tensor is secret-shared: the widest ring among the stages that read it. */
    public int shareBits(int tensor) {
        return stages.stream()
                .filter(stage -> stage.convs().stream().anyMatch(conv -> conv.source() == tensor))
                .mapToInt(Stage::ringBits)
                .max()
                .orElse(1);
    }

    public int relus() {
        return stages.stream().mapToInt(Stage::relus).sum();
    }

    public void requireInput(int[] values) {
        Require.input(values, input);
    }
}
