package leafveil.sdk.diagnosis;

import leafveil.models.spec.Health;
import org.jspecify.annotations.Nullable;

/** What a leaf was found to be. */
public interface Finding {
    Diagnosis.Status status();

    /** The best guess, also when unsure, and null where no model ran. */
    @Nullable
    String label();

    /** The crop that the label is of, and null where no model ran. */
    @Nullable
    String crop();

    /** What the label says of the leaf. */
    Health health();
}
