package leafveil.models.training.data;

import java.io.IOException;
import java.util.List;
import leafveil.images.leaf.Inspection;

/** A teacher that looks at the photo, and not at the student's input. It is asked once for each photo. */
public interface SoftLabeller {
    SoftLabeller NONE = (_, _) -> new float[0];

    /** Makes one for a student's classes, or says why it cannot teach them. */
    interface Factory {
        SoftLabeller forClasses(List<String> classes) throws IOException;
    }

    /** See {@link Sample#softLabel}. */
    float[] of(Inspection photo, int label);
}
