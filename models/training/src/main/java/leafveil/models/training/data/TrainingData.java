package leafveil.models.training.data;

import java.util.List;
import leafveil.models.spec.Shape;

/** A data set to train on. Its inputs are square. */
public interface TrainingData {
    Shape input();

    List<String> classes();

    /**
     * Whether flipping or rotating an input equals flipping or rotating its photo. That does not hold for embeddings.
     */
    default boolean allowsFlips() {
        return true;
    }

    /** The class of each training example. */
    List<Integer> labels();

    /** An augmented view of an example, the same for the same number. */
    Sample view(int example, int number);

    List<Sample> heldOut();

    /** The held-out examples, each in another scene. */
    List<Sample> heldOutRestaged();

    /** Held-out photos of each other crop, which are not among {@link #heldOut}. */
    default List<List<Sample>> heldOutOthers() {
        return List.of();
    }
}
