package leafveil.classroom.course;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The classroom's terms, and where a text uses them. */
public final class Glossary {
    /** A word and its meaning. */
    public record Term(String word, String meaning) {}

    /** A stretch of a text, which may be a term. */
    public record Span(String text, @Nullable Term term) {}

    public static final List<Term> TERMS = Texts.keysUnder("glossary.").stream()
            .map(Texts::list)
            .map(parts -> new Term(parts.getFirst(), parts.getLast()))
            .toList();

    /** Has a group for each term. */
    private static final Pattern WORDS = Pattern.compile(
            TERMS.stream()
                    .map(term -> "(" + Pattern.quote(term.word) + ")")
                    .collect(Collectors.joining("|", "\\b(?:", ")s?\\b")),
            Pattern.CASE_INSENSITIVE);

    private Glossary() {}

    /** Splits a text at the first use of each term. */
    public static List<Span> spansOf(String text) {
        List<Span> spans = new ArrayList<>();
        Set<Term> seen = new HashSet<>();
        int done = 0;
        for (Matcher word = WORDS.matcher(text); word.find(); ) {
            for (int i = 0; i < TERMS.size(); i++) {
                if (word.start(i + 1) >= 0 && seen.add(TERMS.get(i))) {
                    spans.add(new Span(text.substring(done, word.start()), null));
                    spans.add(new Span(word.group(), TERMS.get(i)));
                    done = word.end();
                }
            }
        }
        spans.add(new Span(text.substring(done), null));
        return spans;
    }
}
