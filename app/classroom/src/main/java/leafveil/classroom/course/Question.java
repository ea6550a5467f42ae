package leafveil.classroom.course;

import java.util.List;

/** A question for the class, which stands on its own so that the handout can ask it too. */
public record Question(Kind kind, String prompt, List<String> choices, int right, String why) {
    private static final String RIGHT = "*";

    /** Whether it comes before or after what it asks about. */
    public enum Kind {
        PREDICT,
        CHECK
    }

    static Question of(Kind kind, String key) {
        List<String> choices = Texts.list(key + ".choices");
        return new Question(
                kind,
                Texts.text(key),
                choices.stream().map(choice -> choice.replace(RIGHT, "")).toList(),
                choices.stream()
                        .map(choice -> choice.startsWith(RIGHT))
                        .toList()
                        .indexOf(true),
                Texts.text(key + ".why"));
    }

    public static String letter(int choice) {
        return Character.toString('A' + choice);
    }

    public String answer() {
        return choices.get(right);
    }
}
