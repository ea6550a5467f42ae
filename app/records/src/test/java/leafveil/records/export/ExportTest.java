package leafveil.records.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import leafveil.records.Leaves;
import leafveil.records.history.History;
import leafveil.records.history.HistoryDatabase;
import leafveil.records.history.PlantDetails;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    private Path folder;
    private HistoryDatabase database;
    private History history;

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary;
        database = new HistoryDatabase(folder.resolve("history", "history.sqlite"));
        history = new History(database);
    }

    @AfterEach
    void close() throws IOException {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=1+1",
                "+1",
                "-A1",
                "@SUM(A1)",
                " =cmd|x",
                "\t1",
                "\r=1",
                "＝1",
                "007",
                "3-4",
                "1/2",
                "1E5",
                "12345678901234567",
                "MAR1",
                "May 3",
                "3 Sept",
                "1-Jan-27",
                "TRUE",
                "false",
                "3 PM",
                "$5",
                "#N/A"
            })
    void whatASpreadsheetWouldRunOrConvertStaysText(String text) throws IOException {
        assertThat(exported(text, Locale.UK).get(1).get(1)).isEqualTo("'" + text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"12", "North, \"top\"; end", "two\nlines", "खेत 3", "a=b", "A1", "May", "Row 3", "Market 2"})
    void otherTextIsUnchanged(String text) throws IOException {
        assertThat(exported(text, Locale.UK).get(1).get(1)).isEqualTo(text);
    }

    @Test
    void theSeparatorsAreThoseOfTheRegion() throws IOException {
        assertThat(exported("x", Locale.US).get(1))
                .containsSubsequence("2027-01-04", "x", "late-blight", "0.875", "0.250");
        assertThat(exported("x", Locale.GERMANY).get(1))
                .containsSubsequence("2027-01-04", "x", "late-blight", "0,875", "0,250");
    }

    @Test
    void theReportHoldsTheWordsThePhotosAndTheMaps() throws IOException {
        List<Long> leaves = new ArrayList<>();
        for (int leaf = 0; leaf < 7; leaf++) {
            leaves.add(Leaves.save(history, "leaf" + leaf + ".jpg", "late-blight"));
        }
        history.describe(
                leaves,
                new PlantDetails("Поле (1)", "Größe", Leaves.DAY, "खेत 田 🌱\u0000\n" + "long".repeat(99) + " end"));
        Path file = folder.resolve("report.pdf");

        Report.write(history, history.plants(), Leaves.DAY, file, () -> {});

        try (var pdf = Loader.loadPDF(file.toFile())) {
            assertThat(new PDFTextStripper().getText(pdf))
                    .contains(
                            "Late blight",
                            "Поле (1)",
                            "Größe",
                            "leaf6.jpg",
                            "87.5%",
                            "end",
                            "What to do.",
                            "extension service");
            int images = 0;
            for (var page : pdf.getPages()) {
                for (var _ : page.getResources().getXObjectNames()) {
                    images++;
                }
            }
            assertThat(images).isEqualTo(14);
            assertThat(pdf.getNumberOfPages()).isEqualTo(2);
        }
    }

    @Test
    void aLetterIsDrawnFromAFontThatHasItOrSpelledOut() throws IOException {
        try (var document = new PDDocument();
                InputStream font = PDDocument.class.getResourceAsStream(PdfPages.FONT)) {
            // The last is for private use, so no font should have it.
            assertThat(new PdfText(document, font.readAllBytes()).wrap("खेत ไร่ 田 \uDBFF\uDF00", 10, 500))
                    .containsExactly("खेत ไร่ 田 [U+10FF00]");
        }
    }

    @Test
    void aCancelledReportLeavesTheOldFile() throws IOException {
        Leaves.save(history, "leaf.jpg", "healthy");
        Path file = Files.writeString(folder.resolve("report.pdf"), "old");

        assertThatThrownBy(() -> Report.write(history, history.plants(), Leaves.DAY, file, () -> {
                    throw new CancellationException();
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(file).hasContent("old");
    }

    private List<List<String>> exported(String field, Locale region) throws IOException {
        history.describe(
                List.of(Leaves.save(history, "a.jpg", "late-blight")), new PlantDetails(field, "", Leaves.DAY, ""));
        Path file = folder.resolve("history.csv");
        Tables.history(history.plants(), region, file);
        String text = Files.readString(file);
        assertThat(text).startsWith("\uFEFF").endsWith("\r\n");
        try (var rows = CSVParser.parse(
                text.substring(1),
                CSVFormat.EXCEL
                        .builder()
                        .setDelimiter(region.equals(Locale.GERMANY) ? ';' : ',')
                        .get())) {
            return rows.stream().map(row -> row.toList()).toList();
        }
    }
}
