package leafveil.models.training;

import leafveil.models.families.Sphynx;
import leafveil.models.training.data.PhotoSets;
import leafveil.models.training.learning.TrainingLoop;

/** Everything that determines a model trained on the backbone. */
public record BackboneRecipe(PhotoSets photos, String name, Sphynx cells, int epochs, long seed) {
    public BackboneRecipe {
        TrainingLoop.requireEpochs(epochs);
    }
}
