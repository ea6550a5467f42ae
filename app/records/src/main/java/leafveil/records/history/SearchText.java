package leafveil.records.history;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import leafveil.common.wording.ClassNames;
import leafveil.common.wording.Language;

/** Text as a search compares it: without case, accents or hyphens. */
final class SearchText {
    /** Crops and labels are stored in English, and the user types them as the window shows them. */
    static final ClassNames NAMES = new ClassNames(Language.system());

    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}");
    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");

    private SearchText() {}

    static String folded(String text) {
        return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT)
                .replace('-', ' ')
                .replace('_', ' ');
    }

    /** The shipped crops and labels whose translation holds a folded word, as JSON. */
    static String namesWith(String word) {
        return Objects.requireNonNull(Rows.json(NAMES.shipped().stream()
                .filter(name -> folded(NAMES.name(name)).contains(word))
                .toList()));
    }

    static List<String> words(String text) {
        return SPACES.splitAsStream(folded(text))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
