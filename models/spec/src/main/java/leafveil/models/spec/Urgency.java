package leafveil.models.spec;

import java.util.Locale;

/** How soon an ailment calls for action, in the view of a model's owner.  */
public enum Urgency {
    /** The model file does not say, or the class is no ailment. */
    UNSTATED,
    /** Keep an eye on it. */
    LOW,
    /** Act within the week. */
    MEDIUM,
    /** Act today. */
    HIGH;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
