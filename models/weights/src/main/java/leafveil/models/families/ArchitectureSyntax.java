package leafveil.models.families;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The words of an architecture file. */
final class ArchitectureSyntax {
    private ArchitectureSyntax() {}

    static String of(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String of(List<?> values) {
        return values.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    static <T> T oneOf(String word, List<T> values) {
        return values.stream()
                .filter(value -> value.toString().equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + word + "' is not one of: " + of(values)));
    }

    static int number(String word) {
        if (!word.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'" + word + "' is not a whole number");
        }
        return Integer.parseInt(word);
    }

    static int within(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(String.format(Locale.ROOT, "%s must be %,d to %,d", what, least, most));
        }
        return value;
    }
}
