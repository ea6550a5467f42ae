package leafveil.classroom.course;

import java.text.MessageFormat;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import leafveil.classroom.drawing.Numbers;

/** The classroom's text, which the window and the handout share. It is in English alone. */
public final class Texts {
    private static final ResourceBundle BUNDLE = ResourceBundle.getBundle("leafveil.classroom.course.lessons");

    private Texts() {}

    /** Integers among the arguments are written as {@link Numbers} does. */
    public static String text(String key, Object... arguments) {
        return new MessageFormat(BUNDLE.getString(key), Locale.ENGLISH)
                .format(Stream.of(arguments)
                        .map(each -> each instanceof Integer number && number < 0 ? Numbers.of(number) : each)
                        .toArray());
    }

    /** The parts of a text that bars divide. */
    public static List<String> list(String key) {
        return List.of(text(key).split(" \\| ", -1));
    }

    /** In alphabetical order. */
    public static List<String> keysUnder(String prefix) {
        return BUNDLE.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .sorted()
                .toList();
    }
}
