package leafveil.models.families;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The lines of an architecture file, each a key and its words. Reading a line uses it up. */
final class ArchitectureLines {
    private record Line(int number, String key, List<String> words) {}

    private final List<Line> unread = new ArrayList<>();

    ArchitectureLines(String text) {
        int number = 0;
        for (String line : text.toLowerCase(Locale.ROOT).lines().toList()) {
            List<String> words = Arrays.stream(line.replaceFirst("#.*", "").split("(?U)[\\s,]+"))
                    .filter(word -> !word.isEmpty())
                    .toList();
            number++;
            if (!words.isEmpty()) {
                unread.add(new Line(number, words.getFirst(), words.subList(1, words.size())));
            }
        }
    }

    /** The lines with any of these keys, in their order. */
    <T> List<T> each(Set<String> keys, BiFunction<String, List<String>, T> parser) {
        List<T> values = new ArrayList<>();
        for (Line line : unread) {
            try {
                if (keys.contains(line.key)) {
                    values.add(parser.apply(line.key, line.words));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("line " + line.number + ": " + e.getMessage(), e);
            }
        }
        unread.removeIf(line -> keys.contains(line.key));
        return values;
    }

    private <T> T only(String key, Function<List<String>, T> parser) {
        List<T> values = each(Set.of(key), (_, words) -> parser.apply(words));
        if (values.size() != 1) {
            throw new IllegalArgumentException(
                    "it needs one line that starts with '" + key + "', and has " + values.size());
        }
        return values.getFirst();
    }

    boolean has(String key) {
        return unread.stream().anyMatch(line -> line.key.equals(key));
    }

    int number(String key) {
        return only(key, words -> ArchitectureSyntax.number(ArchitectureSyntax.of(words)));
    }

    List<Integer> numbers(String key) {
        return only(key, words -> words.stream().map(ArchitectureSyntax::number).toList());
    }

    <T> T oneOf(String key, List<T> values) {
        return only(key, words -> ArchitectureSyntax.oneOf(ArchitectureSyntax.of(words), values));
    }

    void requireAllRead() {
        if (!unread.isEmpty()) {
            throw new IllegalArgumentException(
                    "line " + unread.getFirst().number + ": this family has no '" + unread.getFirst().key + "'");
        }
    }
}
