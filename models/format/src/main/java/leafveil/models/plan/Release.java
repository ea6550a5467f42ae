package leafveil.models.plan;

import java.util.Locale;

/** How much of an answer a model's owner lets a client learn. Each holds all of the one before. */
public enum Release {
    /** The best class, and whether it leads clearly. */
    LABEL,
    /** Every class's score. */
    SCORES,
    /** The best class's Grad-CAM. */
    EXPLAIN;

    public boolean includes(Release other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
