package leafveil.records.history;

import java.util.Locale;

/** What is known of a photo, by the user's label or else the model's answer. */
public enum Outcome {
    SICK,
    HEALTHY,
    /** The model has a guess. */
    UNSURE,
    /** The photo is unreadable, unfit, or of nothing that the model knows. */
    NO_DIAGNOSIS;

    public boolean needsLook() {
        return this == UNSURE || this == NO_DIAGNOSIS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
