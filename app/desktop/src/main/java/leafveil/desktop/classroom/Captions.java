package leafveil.desktop.classroom;

import java.util.List;
import javafx.scene.control.Tooltip;
import javafx.scene.text.Text;
import javafx.util.Duration;
import leafveil.classroom.course.Glossary;
import leafveil.common.wording.Failures;
import leafveil.desktop.kit.Messages;

/** Sentences for the page. */
final class Captions {
    private Captions() {}

    /** The glossary's terms are underlined, and show their meaning under the pointer. */
    static List<Text> of(String caption) {
        return Glossary.spansOf(caption).stream().map(Captions::textOf).toList();
    }

    static String sentenceOf(Throwable failure) {
        return Messages.sentence(Failures.describe(failure));
    }

    private static Text textOf(Glossary.Span span) {
        var text = new Text(span.text());
        Glossary.Term term = span.term();
        if (term != null) {
            var meaning = new Tooltip(term.word() + ": " + term.meaning());
            meaning.setShowDelay(Duration.millis(100));
            meaning.setShowDuration(Duration.INDEFINITE);
            // A tooltip is outside the page, whose type it would not inherit.
            meaning.styleProperty()
                    .bind(text.fontProperty().map(font -> "-fx-font-size: " + (int) font.getSize() + "px"));
            Tooltip.install(text, meaning);
            text.setAccessibleHelp(term.meaning());
            text.getStyleClass().add("term");
        }
        return text;
    }
}
