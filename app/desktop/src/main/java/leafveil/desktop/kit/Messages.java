package leafveil.desktop.kit;

import java.text.MessageFormat;
import java.util.ResourceBundle;
import leafveil.common.wording.Failures;

/** The window's text. */
public final class Messages {
    private static final ResourceBundle BUNDLE = ResourceBundle.getBundle("leafveil.desktop.messages");

    private Messages() {}

    public static String text(String key, Object... arguments) {
        return MessageFormat.format(BUNDLE.getString(key), arguments);
    }

    /** Turns a lower-case message into a sentence. */
    public static String sentence(String cause) {
        boolean startsWithAName = cause.isEmpty() || cause.split(" ", 2)[0].contains(".");
        return (startsWithAName ? cause : Character.toUpperCase(cause.charAt(0)) + cause.substring(1)) + ".";
    }

    public static String sentence(Throwable failure) {
        return sentence(Failures.describe(failure));
    }
}
