package leafveil.classroom.handout;

import static leafveil.classroom.course.Texts.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import leafveil.classroom.course.Glossary;
import leafveil.classroom.course.Question;
import leafveil.classroom.course.Step;
import leafveil.classroom.course.Texts;
import leafveil.classroom.lessons.Materials;
import leafveil.classroom.lessons.Topic;
import leafveil.classroom.primitives.PhotoShares;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.records.pdf.PdfCanvas;
import leafveil.records.pdf.PdfPages;
import leafveil.records.pdf.PdfTable;
import leafveil.records.pdf.TextStyle;

/** The lessons' own questions, exercises and the glossary as a PDF. The answers start a page, so they can be held back. */
public final class Handout {
    private static final float INDENT = 14;
    private static final float GAP = 6;
    private static final float PICTURE_SIDE = 140;

    private final PdfPages pages;

    private Handout(PdfPages pages) {
        this.pages = pages;
    }

    /** Replaces the file whole or not at all. */
    public static void write(Path file) throws IOException {
        try (var pages = new PdfPages(text("handout.title"))) {
            var handout = new Handout(pages);
            handout.opening();
            handout.questions();
            handout.glossary();
            pages.pageBreak();
            handout.answers();
            pages.save(file);
        }
    }

    static List<Question> questionsOf(Topic topic) {
        return topic.steps(Materials.drawn()).stream()
                .map(Step::question)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private void opening() throws IOException {
        pages.paragraph(text("handout.title"), TextStyle.TITLE);
        pages.space(GAP);
        pages.paragraph(text("handout.opening"), TextStyle.PLAIN);
        pages.space(2 * GAP);
        PhotoShares shares = PhotoShares.of(DrawnLeaf.EARLY_BLIGHT.draw(192));
        List<Picture> pictures = List.of(shares.mask(), shares.masked(), shares.sum());
        float pitch = (PdfPages.WIDTH - PICTURE_SIDE) / 2;
        float top = pages.take(PICTURE_SIDE + 18);
        for (int i = 0; i < pictures.size(); i++) {
            float left = PdfPages.LEFT + i * pitch;
            PdfCanvas canvas = pages.canvas();
            canvas.image(PictureBytes.jpeg(pictures.get(i)), left, top, PICTURE_SIDE, PICTURE_SIDE);
            canvas.label(
                    Texts.list("sharing.photo.parts").get(i),
                    TextStyle.MUTED,
                    left + PICTURE_SIDE / 2,
                    top + PICTURE_SIDE + 4,
                    0.5f);
            if (i > 0) {
                canvas.label(
                        i == 1 ? "+" : "=",
                        TextStyle.TITLE,
                        left - (pitch - PICTURE_SIDE) / 2,
                        top + PICTURE_SIDE / 2 - 15,
                        0.5f);
            }
        }
    }

    private void questions() throws IOException {
        for (Topic topic : Topic.values()) {
            heading(topic.title());
            for (Question question : questionsOf(topic)) {
                pages.paragraph(text("handout.question", kindOf(question), question.prompt()), TextStyle.PLAIN);
                choices(question.choices());
            }
        }
        pages.pageBreak();
        heading(text("handout.exercises"));
        exercises(List::getFirst, 4 * GAP);
    }

    private void choices(List<String> choices) throws IOException {
        float top = pages.take(TextStyle.PLAIN.lineHeight() + GAP);
        float pitch = (PdfPages.WIDTH - INDENT) / 3;
        for (int i = 0; i < choices.size(); i++) {
            pages.canvas()
                    .label(
                            text("handout.choice", Question.letter(i), choices.get(i)),
                            TextStyle.MUTED,
                            PdfPages.LEFT + INDENT + i * pitch,
                            top + 1,
                            0);
        }
    }

    private void glossary() throws IOException {
        heading(text("handout.glossary"));
        List<String> titles = Texts.list("handout.columns");
        var table = new PdfTable(
                pages,
                TextStyle.PLAIN,
                List.of(
                        new PdfTable.Column(titles.getFirst(), 130),
                        new PdfTable.Column(titles.getLast(), PdfPages.WIDTH - 130)));
        for (Glossary.Term term : Glossary.TERMS) {
            table.row(List.of(term.word(), term.meaning()));
        }
    }

    private void answers() throws IOException {
        pages.paragraph(text("handout.answers"), TextStyle.TITLE);
        for (Topic topic : Topic.values()) {
            heading(topic.title());
            pages.paragraph(topic.summary(), TextStyle.MUTED);
            for (Question question : questionsOf(topic)) {
                pages.space(GAP / 2);
                pages.paragraph(
                        text(
                                "handout.answer",
                                kindOf(question),
                                Question.letter(question.right()),
                                question.answer(),
                                question.why()),
                        TextStyle.PLAIN);
            }
        }
        heading(text("handout.exercises"));
        exercises(List::getLast, GAP / 2);
    }

    /** Each exercise is a task and its solution. */
    private void exercises(Function<List<String>, String> part, float room) throws IOException {
        List<String> keys = Texts.keysUnder("exercise.");
        for (int i = 0; i < keys.size(); i++) {
            pages.paragraph((i + 1) + ". " + part.apply(Texts.list(keys.get(i))), TextStyle.PLAIN);
            pages.space(room);
        }
    }

    /** Keeps a lesson on one page. */
    private void heading(String title) throws IOException {
        pages.keepTogether(125);
        pages.space(2 * GAP);
        pages.paragraph(title, TextStyle.HEADING.sized(12));
        pages.space(GAP / 2);
    }

    private static String kindOf(Question question) {
        return text("kind." + question.kind().name());
    }
}
