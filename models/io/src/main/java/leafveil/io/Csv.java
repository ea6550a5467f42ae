package leafveil.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Reads a table that a user or a tool wrote. */
public final class Csv {
    private Csv() {}

    /** {@code file} is for the message of a failure. */
    public static List<List<String>> rows(Path file, String text, String delimiter) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return parser.stream().map(row -> row.toList()).toList();
        } catch (UncheckedIOException e) {
            throw new IOException(file + " has a quotation mark that is not closed, or text after one", e);
        }
    }
}
