package leafveil.client;

import java.util.Locale;

/** How likely the model finds one class. */
public record Score(String label, double probability) {

    /** A label as people write it: {@code early-blight} is "Early blight". */
    public static String title(String label) {
        String words = label.replace('-', ' ').replace('_', ' ');
        int first = words.offsetByCodePoints(0, 1);
        return words.substring(0, first).toUpperCase(Locale.ROOT) + words.substring(first);
    }

    @Override
    public String toString() {
        return label + " (" + Wording.percent(probability) + ")";
    }
}
