package leafveil.models.spec;

import java.util.Locale;

/** How much of the output a model's owner lets a client learn. Each policy includes the ones before it. */
public enum OutputPolicy {
    /** The best class, and whether it leads clearly. */
    LABEL('l'),
    /** The scores, as {@link ScoreRounding} leaves them. */
    SCORES('s'),
    /** The best class's Grad-CAM. */
    EXPLAIN('e'),
    /** Every score in full. */
    EXACT('x');

    final byte code;

    OutputPolicy(char code) {
        this.code = (byte) code;
    }

    public boolean includes(OutputPolicy other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
