package leafveil.models.training;

import java.util.List;
import leafveil.models.compiler.Curve;
import leafveil.models.families.Architecture;
import leafveil.models.training.data.Photos;
import leafveil.models.training.learning.Course;
import leafveil.models.weights.Model;

/**
 * All that decides a trained model.
 *
 * @param teachers trained models of the same classes, to distil
 * @param mixing the share of examples that swap a part with another
 */
public record Recipe(
        Photos photos,
        String name,
        String crop,
        Architecture architecture,
        Curve curve,
        List<Model> teachers,
        int epochs,
        double mixing,
        long seed) {
    public Recipe {
        teachers = List.copyOf(teachers);
        Course.requireEpochs(epochs);
        if (!(mixing >= 0 && mixing <= 1)) {
            throw new IllegalArgumentException("the share to mix must be 0 to 1");
        }
    }
}
