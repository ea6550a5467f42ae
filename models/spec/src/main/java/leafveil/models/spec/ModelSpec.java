package leafveil.models.spec;

import java.util.Optional;

/** The public spec of a model: what any client knows of it, under either protocol. */
public interface ModelSpec {
    ModelMetadata metadata();

    Shape input();

    Calibration calibration();

    OutputPolicy policy();

    /** The shape of the heat maps, where one is released. */
    Optional<Shape> maps();

    int relus();

    /** Whether a private answer equals the clear one bit for bit. */
    boolean isExact();

    /** The largest difference in a logit between a private output and the clear one. */
    default double error(ModelOutput computed, ModelOutput clear) {
        return agree(computed, clear) ? 0 : Double.POSITIVE_INFINITY;
    }

    /** Whether a private answer is as near to the clear one as it is promised to be. */
    default boolean agree(ModelOutput computed, ModelOutput clear) {
        return computed.equals(clear);
    }

    default void requireInput(int[] values) {
        Require.input(values, input());
    }
}
