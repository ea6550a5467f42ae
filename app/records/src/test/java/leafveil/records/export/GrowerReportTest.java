package leafveil.records.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.text.MessageFormat;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import leafveil.common.wording.Language;
import leafveil.io.Progress;
import leafveil.records.Leaves;
import leafveil.records.RecordsFixture;
import leafveil.records.history.Fields;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.RecordFilter;
import leafveil.records.photos.Place;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowerReportTest extends RecordsFixture {
    private static final LocalDate LATER = Leaves.DAY.plusDays(7);

    @Test
    void pageOnePutsTheUrgentBeforeTheCommonAndSaysWhatChanged() throws IOException {
        fields.setFarm(new Fields.Farm("Hill Farm", "Scout 7"));
        visit("River", Leaves.DAY, "healthy", "healthy", "leaf-mold");
        visit("River", LATER, "leaf-mold", "leaf-mold", "leaf-mold", "late-blight", "healthy");
        visit("Top", LATER, "healthy");
        save("doubt.jpg", "Top", LATER, null, Leaves.perhaps("late-blight"));

        List<String> pages = report(RecordFilter.ALL, Language.ENGLISH);

        assertThat(pages.getFirst())
                .containsSubsequence(
                        "Hill Farm",
                        "Scout 7",
                        "1. Late blight on tomato",
                        "Act today",
                        "River: 1 of 5 plants (none on",
                        "2. Leaf mold on tomato",
                        "Keep an eye on it",
                        "Top: 1 may have late blight",
                        "New, was 0 of 3",
                        "No clear change, was 1 of 3",
                        "Top No sure result 1 of 2",
                        "Top No ailment found");
        assertThat(String.join(" ", pages).split("What to do\\.", -1))
                .as("once for each of the two ailments")
                .hasSize(3);
        assertThat(pages.getLast()).contains("Appendix", "doubt.jpg", "healthy.jpg");
    }

    @Test
    void aSelectionOfSickPhotosDoesNotMakeItsFieldLookAllSick() throws IOException {
        visit("River", Leaves.DAY, "late-blight", "healthy", "healthy", "healthy");
        visit("River", LATER, "healthy");
        visit("Top", LATER, "leaf-mold");

        List<String> pages = report(RecordFilter.ALL.withLabel("late-blight"), Language.ENGLISH);

        assertThat(pages.getFirst()).contains("River: 1 of 4 plants.");
        assertThat(String.join(" ", pages)).doesNotContain("Top", "healthy.jpg");
    }

    @Test
    void manyFieldsAndLongNamesInAnyScriptStayOffPageTwo() throws IOException {
        String wide = "W".repeat(PlantDetails.MAX_NAME - 10);
        fields.setFarm(new Fields.Farm(wide, wide));
        for (int field = 0; field < 12; field++) {
            visit("Поле " + field + wide, LATER, field % 2 == 0 ? "late-blight" : "rot-" + field);
        }
        save("doubt.jpg", wide, LATER, null, Leaves.perhaps("late-blight"));
        edits.setNote(records.ids(RecordFilter.ALL).subList(0, 1), "खेत 田 🌱\u0000\n" + "long".repeat(2000) + " end");

        List<String> pages = report(RecordFilter.ALL, Language.ENGLISH);

        assertThat(pages.getFirst()).contains("Поле", "more rows are", "extension service");
        assertThat(pages.get(1)).startsWith("Field by field");
        assertThat(String.join(" ", pages)).contains("long end");
    }

    @Test
    void aSpanishReportSaysThatAModelTranslatedItAndKeepsTheCompanysAdvice() throws IOException {
        visit("River", Leaves.DAY, "late-blight");

        assertThat(report(RecordFilter.ALL, Language.SPANISH).getFirst())
                .contains("Tizón tardío en tomate", "4 de enero de 2027", "What to do.", "traducido por un modelo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"_es", "_pt"})
    void aTranslationHasEveryKey(String suffix) throws IOException {
        assertThat(keysIn(suffix)).isEqualTo(keysIn(""));
    }

    private static Set<String> keysIn(String suffix) throws IOException {
        try (var in =
                new InputStreamReader(Exports.class.getResourceAsStream("report" + suffix + ".properties"), UTF_8)) {
            var words = new Properties();
            words.load(in);
            assertThat(words.values())
                    .allSatisfy(pattern -> assertThat(MessageFormat.format((String) pattern, 1, 2, 3, 4, 5))
                            .doesNotContain("{", "}"));
            return words.stringPropertyNames();
        }
    }

    private void visit(String field, LocalDate date, String... labels) throws IOException {
        for (String label : labels) {
            save(label + ".jpg", field, date, new Place(1, 2), Leaves.tomato(label));
        }
    }

    private List<String> report(RecordFilter filter, Language language) throws IOException {
        Path report = folder.resolve("report.pdf");
        new Exports(database, new Exports.Options(language, true, LATER)).write(filter, report, Progress.NONE);
        List<String> pages = new ArrayList<>();
        try (var pdf = Loader.loadPDF(report.toFile())) {
            var reader = new PDFTextStripper();
            reader.setSortByPosition(true);
            for (int page = 1; page <= pdf.getNumberOfPages(); page++) {
                reader.setStartPage(page);
                reader.setEndPage(page);
                pages.add(reader.getText(pdf).replaceAll("\\s+", " "));
            }
        }
        return pages;
    }
}
