package leafveil.client.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import leafveil.models.AtomicFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** CSV as Excel opens it on a double click: UTF-8 with its mark, and the separators of the user's region. */
final class Spreadsheet {
    /** What a spreadsheet would run as a formula, or turn into a date or another number. */
    private static final Pattern NOT_TAKEN_AS_TEXT = Pattern.compile(
            "(?sU)[\\t\\r].*|\\s*[=+@\uFF1D\uFF0B\uFF0D\uFF20-].*|(?![1-9]\\d{0,10}$)[\\s.,(]*\\d[\\d\\s.,:/%eE()+-]*");

    private Spreadsheet() {}

    /** A cell is text, a number, a date, or an empty {@link Optional}. */
    static void write(Path file, Locale region, Stream<List<?>> rows) throws IOException {
        char point = DecimalFormatSymbols.getInstance(region).getDecimalSeparator() == ',' ? ',' : '.';
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(point == ',' ? ';' : ',')
                .setQuoteMode(QuoteMode.ALL)
                .get();
        var text = new StringBuilder("\uFEFF");
        for (List<?> row : rows.toList()) {
            format.printRecord(
                    text, row.stream().map(value -> cell(value, point)).toArray());
        }
        AtomicFile.write(file, text.toString().getBytes(UTF_8));
    }

    private static String cell(Object value, char point) {
        return switch (value) {
            case String text -> NOT_TAKEN_AS_TEXT.matcher(text).matches() ? "'" + text : text;
            case Double number -> String.format(Locale.ROOT, "%.3f", number).replace('.', point);
            case Optional<?> maybe -> maybe.map(present -> cell(present, point)).orElse("");
            default -> value.toString();
        };
    }
}
