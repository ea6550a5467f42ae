package leafveil.desktop.kit;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import leafveil.common.wording.Failures;
import leafveil.common.wording.Language;

/** The window's text, in the system's language. */
public final class Messages {
    private Messages() {}

    public static String text(String key, Object... arguments) {
        return Language.system().format("leafveil.desktop.messages", key, arguments);
    }

    /** Turns a lower-case message into a sentence. */
    public static String sentence(String cause) {
        boolean startsWithAName = cause.isEmpty() || cause.split(" ", 2)[0].contains(".");
        return (startsWithAName ? cause : Character.toUpperCase(cause.charAt(0)) + cause.substring(1)) + ".";
    }

    public static String sentence(Throwable failure) {
        return sentence(Failures.describe(failure, Language.system()));
    }

    /** A date with its month in letters, as figures alone read differently from region to region. */
    public static String dateText(LocalDate date) {
        return formatted(date, "date.full");
    }

    /** A date without its year. */
    public static String dayText(LocalDate date) {
        return formatted(date, "date.day");
    }

    private static String formatted(LocalDate date, String pattern) {
        return DateTimeFormatter.ofPattern(text(pattern), Language.system().locale())
                .format(date);
    }
}
