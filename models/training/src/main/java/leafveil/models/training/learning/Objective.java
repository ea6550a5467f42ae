package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import leafveil.models.compiler.Parameters;

/** Which parameters a step updates, and under which loss. By default: all of them, under the cross-entropy. */
public interface Objective {
    Objective PLAIN = new Objective() {};

    default boolean learns(Parameters.Slot slot) {
        return true;
    }

    /** The weights that a choice's blends use, given the softmax of its logits. */
    default NDArray blendWeights(String choice, NDArray softmax) {
        return softmax;
    }

    /** The loss, given the class scores as [photo, class] and their mean cross-entropy. */
    default NDArray loss(Minibatch batch, NDArray logits, NDArray crossEntropy) {
        return crossEntropy;
    }
}
