package leafveil.models.plan;

import java.util.List;

/**
 * A model without its weights. Tensor 0 is the input, of bytes, and stage {@code i} makes tensor {@code i + 1}.
 */
public record Plan(Identity identity, Shape input, List<Stage> stages, Calibration calibration) {
    public static final int INPUT_MAX = 255;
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
            for (Link link : stage.links()) {
                Require.within("a link's source", link.source(), 0, index);
                Shape source = link.source() == 0
                        ? input
                        : stages.get(link.source() - 1).shape();
                Require.that(link.fits(source), "a link does not match the shape of its source");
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
                stages.getLast().shape().equals(new Shape(identity.classes().size(), 1, 1)),
                "the last stage does not give one score for each class");
    }

    /** The largest value in a tensor, given the stages up to it. No tensor that a link reads is negative. */
    public static int maxOf(int tensor, List<Stage> stages) {
        return tensor == 0 ? INPUT_MAX : stages.get(tensor - 1).activation().max();
    }

    public Shape shapeOf(int tensor) {
        return tensor == 0 ? input : stages.get(tensor - 1).shape();
    }

    /** The width at which a tensor is secret-shared: the widest ring among the stages that read it. */
    public int shareBits(int tensor) {
        return stages.stream()
                .filter(stage -> stage.links().stream().anyMatch(link -> link.source() == tensor))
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
