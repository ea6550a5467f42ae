package leafveil.images.input;

import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.PhotoProblem;
import org.jspecify.annotations.Nullable;

/** The public step from a photo to a model's input. The client runs it in the clear. */
public interface FeatureExtractor {
    /** What a model file calls it. Any change to its values needs a new name. */
    String storedName();

    /** Why the photo should be taken again, if it should. */
    @Nullable
    PhotoProblem problemWith(Inspection inspection);

    /** For a photo without a problem. Only an extractor of plain pixels needs the model's size. */
    Features extract(Inspection inspection, int height, int width);
}
