package leafveil.models.training;

import leafveil.models.training.data.Photos;
import leafveil.models.training.families.Architecture;
import leafveil.models.training.learning.Course;
import leafveil.models.weights.Model;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a trained model.
 *
 * @param teacher a trained model of the same classes, to distil
 */
public record Recipe(
        Photos photos,
        String name,
        String crop,
        Architecture architecture,
        @Nullable Model teacher,
        int epochs,
        long seed) {
    public Recipe {
        Course.requireEpochs(epochs);
    }
}
