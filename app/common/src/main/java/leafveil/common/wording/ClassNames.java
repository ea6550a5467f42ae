package leafveil.common.wording;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;

/**
 * The shipped models' crops, classes and notes in the user's language. A note is translated only if it is word for word
 * a shipped one, so a company's own advice is never replaced.
 */
public final class ClassNames {
    private static final String BUNDLE = "leafveil.common.wording.classes";
    private static final String NAME = "name.";
    private static final String SIGNS = "signs.";

    private final ResourceBundle words;
    private final Map<String, String> notes = new HashMap<>();

    public ClassNames(Language language) {
        ResourceBundle english = ResourceBundle.getBundle(BUNDLE, Locale.ROOT);
        words = language == Language.ENGLISH ? english : ResourceBundle.getBundle(BUNDLE, language.locale());
        for (String key : english.keySet()) {
            if (key.startsWith(SIGNS)) {
                notes.put(english.getString(key), words.getString(key));
                notes.put(noteIn(english, key), noteIn(words, key));
            }
        }
    }

    /** A label or a crop, as it stands within a sentence. One that is not shipped keeps its words. */
    public String name(String name) {
        return words.containsKey(NAME + name)
                ? words.getString(NAME + name)
                : name.replace('-', ' ').replace('_', ' ');
    }

    /** {@link #name} with a capital. Unlike {@link Formats#title}, it keeps the hyphens of a translation. */
    public String title(String name) {
        String text = name(name);
        int first = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
        return text.substring(0, first).toUpperCase(Locale.ROOT) + text.substring(first);
    }

    /** The crops and labels that have a translation. */
    public List<String> shipped() {
        return words.keySet().stream()
                .filter(key -> key.startsWith(NAME))
                .map(key -> key.substring(NAME.length()))
                .toList();
    }

    /** A whole note, or its signs as a shortlist gives them. */
    public String note(String text) {
        return notes.getOrDefault(text, text);
    }

    private static String noteIn(ResourceBundle words, String signs) {
        String steps = "steps." + signs.substring(SIGNS.length());
        return words.containsKey(steps)
                ? words.getString("note.full").formatted(words.getString(signs), words.getString(steps))
                : words.getString("note.brief").formatted(words.getString(signs));
    }
}
