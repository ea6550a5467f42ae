package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import java.util.List;

/**
 * Knowledge distillation: half of the loss is the cross-entropy with the teachers' mean softened output.
 *
 * @param softLabelVotes how many teachers the samples' soft labels stand for
 */
public record Distillation(List<Teacher> teachers, int softLabelVotes) implements Objective {
    public static final float TEMPERATURE = 2;

    @Override
    public NDArray loss(Minibatch batch, NDArray logits, NDArray crossEntropy) {
        NDManager manager = logits.getManager();
        NDArray votes = softLabelVotes == 0
                ? manager.zeros(logits.getShape())
                : manager.create(batch.softTargets((int) logits.size(1)))
                        .reshape(logits.getShape())
                        .mul(softLabelVotes);
        NDArray advice = teachers.stream()
                .map(teacher -> teacher.logits(manager, batch).div(TEMPERATURE).softmax(1))
                .reduce(votes, NDArray::add)
                .div(teachers.size() + softLabelVotes);
        NDArray distance = NetworkTrainer.crossEntropy(Torch.times(logits, 1.0 / TEMPERATURE), advice);
        return Torch.times(crossEntropy.add(Torch.times(distance, TEMPERATURE * TEMPERATURE)), 0.5);
    }
}
