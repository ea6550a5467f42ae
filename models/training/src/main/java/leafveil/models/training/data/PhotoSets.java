package leafveil.models.training.data;

import java.nio.file.Path;
import java.util.List;
import leafveil.models.spec.labels.Labels;
import org.jspecify.annotations.Nullable;

/**
 * The photos that a model on the backbone learns from.
 *
 * @param folders each of one crop, as in {@link PhotoFolder}, or with a split folder for each crop
 * @param crop the name of the crop in a folder that has only one; null for that folder's name
 * @param otherPlants folders of plants that the model is to be unsure of
 * @param backgrounds folders of photos without a leaf
 * @param views how many other views to make of a photo; a large class gets as many as one of 150 photos
 */
public record PhotoSets(
        List<Path> folders,
        @Nullable String crop,
        List<Path> otherPlants,
        List<Path> backgrounds,
        Labels labels,
        int views) {
    private static final int MAX_VIEWS = 20;

    public PhotoSets {
        folders = List.copyOf(folders);
        otherPlants = List.copyOf(otherPlants);
        backgrounds = List.copyOf(backgrounds);
        if (views < 0 || views > MAX_VIEWS) {
            throw new IllegalArgumentException("the number of views must be 0 to " + MAX_VIEWS);
        }
    }
}
