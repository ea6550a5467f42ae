package leafveil.models.training;

import java.util.List;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.families.Architecture;
import leafveil.models.training.data.PhotoFolder;
import leafveil.models.training.learning.TrainingLoop;
import leafveil.models.weights.Model;

/**
 * Everything that determines a model trained on the leaf grid.
 *
 * @param teachers trained models of the same classes, to distil
 * @param cutMix the fraction of examples that get CutMix
 */
public record Recipe(
        PhotoFolder photos,
        String name,
        String crop,
        Architecture architecture,
        ActivationFunction curve,
        List<Model> teachers,
        int epochs,
        double cutMix,
        long seed) {
    public Recipe {
        teachers = List.copyOf(teachers);
        TrainingLoop.requireEpochs(epochs);
        if (!(cutMix >= 0 && cutMix <= 1)) {
            throw new IllegalArgumentException("the share to mix must be 0 to 1");
        }
    }
}
