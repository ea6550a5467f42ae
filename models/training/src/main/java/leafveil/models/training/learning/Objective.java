package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import leafveil.models.compiler.Parameters;

/** What a step of learning changes, and to what end. By default: all parameters, for the cross-entropy. */
public interface Objective {
    Objective PLAIN = new Objective() {};

    default boolean learns(Parameters.Slot slot) {
        return true;
    }

    /** The weights that a choice's blends use, given the softmax of its logits. */
    default NDArray shares(String choice, NDArray softmax) {
        return softmax;
    }

    /** The loss, given the class scores as [photo, class] and their mean cross-entropy. */
    default NDArray loss(Batch batch, NDArray logits, NDArray crossEntropy) {
        return crossEntropy;
    }
}
