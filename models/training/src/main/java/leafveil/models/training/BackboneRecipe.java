package leafveil.models.training;

import leafveil.models.families.Sphynx;
import leafveil.models.training.data.PhotoSets;
import leafveil.models.training.learning.Course;

/** All that decides a model on the backbone. */
public record BackboneRecipe(PhotoSets photos, String name, Sphynx cells, int epochs, long seed) {
    public BackboneRecipe {
        Course.requireEpochs(epochs);
    }
}
