package leafveil.classroom.handout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import leafveil.classroom.course.Glossary;
import leafveil.classroom.course.Question;
import leafveil.classroom.lessons.Topic;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandoutTest {
    @Test
    void itAsksTheLessonsOwnQuestionsAndAnswersThemOnLaterPages(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("handout.pdf");
        Handout.write(file);

        try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
            var reader = new PDFTextStripper();
            reader.setPageStart("¶");
            String[] halves = reader.getText(pdf).replaceAll("\\s+", " ").split("¶Answers ", -1);

            assertThat(halves).hasSize(2);
            assertThat(Glossary.TERMS).allSatisfy(term -> assertThat(halves[0]).contains(term.meaning()));
            assertThat(Stream.of(Topic.values()).flatMap(topic -> Handout.questionsOf(topic).stream()))
                    .hasSize(2 * Topic.values().length)
                    .allSatisfy(question -> {
                        assertThat(halves[0])
                                .contains(question.prompt())
                                .contains(question.choices())
                                .doesNotContain(question.why());
                        assertThat(halves[1])
                                .contains(Question.letter(question.right()) + ", “" + question.answer() + "”. "
                                        + question.why());
                    });
        }
    }
}
