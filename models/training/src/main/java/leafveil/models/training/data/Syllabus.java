package leafveil.models.training.data;

import java.util.List;
import leafveil.models.plan.Shape;

/** What there is to learn. Its inputs are square. */
public interface Syllabus {
    Shape input();

    List<String> classes();

    /** Whether turning or mirroring an input is turning or mirroring its photo. It is not for embeddings. */
    default boolean canBeTurned() {
        return true;
    }

    /** The class of each training example. */
    List<Integer> labels();

    /** One of an example's many variations, the same for the same number. */
    Sample shot(int example, int number);

    List<Sample> heldOut();

    /** The held-out examples, each in another scene. */
    List<Sample> heldOutRestaged();
}
