package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import java.util.List;

/** Half of the loss is the distance from the teachers' mean answer, softened. */
public record Distillation(List<Teacher> teachers) implements Objective {
    private static final float TEMPERATURE = 2;

    @Override
    public NDArray loss(Batch batch, NDArray logits, NDArray crossEntropy) {
        NDArray advice = teachers.stream()
                .map(teacher -> teacher.logits(logits.getManager(), batch)
                        .div(TEMPERATURE)
                        .softmax(1))
                .reduce(NDArray::add)
                .orElseThrow()
                .div(teachers.size());
        NDArray distance = Learner.crossEntropy(Torch.times(logits, 1.0 / TEMPERATURE), advice);
        return Torch.times(crossEntropy.add(Torch.times(distance, TEMPERATURE * TEMPERATURE)), 0.5);
    }
}
