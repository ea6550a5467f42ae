package leafveil.models.training.search;

import java.util.List;
import leafveil.models.compiler.Parameters;
import leafveil.models.training.data.TrainingData;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.TrainingLoop;
import leafveil.models.training.learning.TrainingStep;

/** First-order DARTS: the weights learn from training batches, and the blend logits from held-out ones, in turn. */
record Darts(NetworkTrainer trainer, TrainingData data) implements TrainingLoop.Trainable {

    private record Only(boolean blendWeights) implements Objective {
        @Override
        public boolean learns(Parameters.Slot slot) {
            return (slot.role() == Parameters.Role.BLEND_LOGITS) == blendWeights;
        }
    }

    @Override
    public List<float[]> state() {
        return trainer.state();
    }

    @Override
    public float learn(TrainingStep step) {
        return trainer.learnInTurn(step, data, new Only(true), new Only(false));
    }

    @Override
    public String report() {
        return trainer.report(data);
    }
}
