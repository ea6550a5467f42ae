package leafveil.records.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import leafveil.records.Leaves;
import leafveil.records.RecordsFixture;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.RecordFilter;
import leafveil.records.photos.Place;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest extends RecordsFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "=1+1",
                "+1",
                "-A1",
                "@SUM(A1)",
                "=cmd|x",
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
                .containsSubsequence("2027-01-04", "x", "late-blight", "0.875", "0.250", "-1.250000", "36.750000");
        assertThat(exported("x", Locale.GERMANY).get(1))
                .containsSubsequence("2027-01-04", "x", "late-blight", "0,875", "0,250", "-1,250000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\t1", "\r=1", " =cmd|x"})
    void aNoteThatStartsWithSpaceIsGuardedToo(String note) throws IOException {
        edits.setNote(List.of(save("a.jpg", "healthy")), note);

        assertThat(rows(RecordFilter.ALL, Locale.UK).get(1).get(7)).isEqualTo("'" + note);
    }

    @Test
    void aRowHasBothLabelsAndTheVerdictOfItsWholePlant() throws IOException {
        List<Long> leaves = List.of(save("a.jpg", "healthy"), save("b.jpg", "healthy"));
        edits.join(leaves, new PlantDetails("North", "Row 3", Leaves.DAY, ""));
        edits.setLabel(leaves.subList(0, 1), null, "hail");

        assertThat(rows(RecordFilter.ALL, Locale.UK).get(2))
                .containsSubsequence("a.jpg", "hail", "sick", "yes", "diagnosed", "tomato", "healthy");
        assertThat(rows(RecordFilter.ALL.withText("b.jpg"), Locale.UK))
                .hasSize(2)
                .last()
                .satisfies(row -> assertThat(row).containsSubsequence("Row 3", "hail", "2", "b.jpg", "healthy"));
    }

    private List<List<String>> exported(String field, Locale region) throws IOException {
        save("a.jpg", field, Leaves.DAY, new Place(-1.25, 36.75), Leaves.tomato("late-blight"));
        return rows(RecordFilter.ALL.withField(field), region);
    }

    private List<List<String>> rows(RecordFilter filter, Locale region) throws IOException {
        Path table = folder.resolve("history.csv");
        Tables.records(records, filter, true, region, table);
        String text = Files.readString(table);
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
