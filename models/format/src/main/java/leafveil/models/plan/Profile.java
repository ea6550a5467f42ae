package leafveil.models.plan;

import java.util.Optional;

/** What any client knows of a model, however it is computed. */
public interface Profile {
    Identity identity();

    Shape input();

    Calibration calibration();

    Release release();

    /** The shape of the heat maps, where one is released. */
    Optional<Shape> maps();

    int relus();

    /** Whether a private answer equals the clear one bit for bit. */
    boolean isExact();

    /** Whether a private answer is as near to the clear one as it is promised to be. */
    default boolean agree(Answer computed, Answer clear) {
        return computed.equals(clear);
    }

    default void requireInput(int[] values) {
        Require.input(values, input());
    }
}
