package leafveil.records.history;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text as a search compares it: without case, accents or hyphens. */
final class SearchText {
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

    static List<String> words(String text) {
        return SPACES.splitAsStream(folded(text))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
