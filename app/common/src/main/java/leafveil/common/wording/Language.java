package leafveil.common.wording;

import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.stream.Stream;

/** The languages that Leafveil speaks. All but English are model-translated. */
public enum Language {
    ENGLISH("en"),
    SPANISH("es"),
    PORTUGUESE("pt");

    private final String code;

    Language(String code) {
        this.code = code;
    }

    /** English, for a language that has no translation. */
    public static Language of(Locale locale) {
        return Stream.of(values())
                .filter(language -> language.code.equals(locale.getLanguage()))
                .findFirst()
                .orElse(ENGLISH);
    }

    public static Language system() {
        return of(Locale.getDefault(Locale.Category.DISPLAY));
    }

    /** The user's own region where it speaks this language, as Mexico and Spain write numbers differently. */
    public Locale locale() {
        Locale region = Locale.getDefault(Locale.Category.FORMAT);
        return region.getLanguage().equals(code) ? region : Locale.of(code);
    }

    /** Fills in a pattern from a resource bundle whose base file is in English. */
    public String format(String bundle, String key, Object... arguments) {
        // Asked for English, Java would prefer the system's language to the base file.
        String pattern = ResourceBundle.getBundle(bundle, this == ENGLISH ? Locale.ROOT : Locale.of(code))
                .getString(key);
        return new MessageFormat(pattern, locale()).format(arguments);
    }

    String text(String key, Object... arguments) {
        return format("leafveil.common.wording.wording", key, arguments);
    }
}
