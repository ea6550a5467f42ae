package leafveil.models.spec.labels;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import leafveil.io.Csv;
import leafveil.io.TextFile;

/** Parses the forms that people keep labels in: a table, a list, or JSON. */
final class LabelsFile {
    private static final Pattern HEADER = Pattern.compile("(?i)\\b(label|class|name)(s|es)?\\b");
    private static final Pattern TABLE_HEADER = Pattern.compile(
            "(?im)^(?=(.*[,;\\t])? *\"?(folder|output)\"? *([,;\\t]|$))(.*[,;\\t])? *\"?label\"? *([,;\\t]|$)");
    private static final Pattern CODE_FENCE = Pattern.compile("(?m)^```\\w*$");
    private static final Pattern JSON = Pattern.compile("(?s)\\[\\s*[\"'\\]].*|\\{.*");

    /** A comma before an underscore is part of a name, as in {@code Pepper,_bell}. */
    private static final Pattern DELIMITER = Pattern.compile(",(?!_)|[;\t]");

    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9})[,;:\\s]\\s*(.*)");

    /** One line. {@code folder} may be the number of an output, and what is not given is empty. */
    record Row(String folder, String label, String note, String healthy, String urgency) {
        Row {
            folder = tidied(folder);
            label = tidied(label);
            note = tidied(note);
            healthy = tidied(healthy);
            urgency = tidied(urgency);
        }

        Row(Object folder, String label) {
            this(folder.toString(), label, "", "", "");
        }

        private static String tidied(String cell) {
            return cell.replaceAll("(?U)\\s+", " ").strip();
        }
    }

    private LabelsFile() {}

    static List<Row> read(Path file) throws IOException {
        String text = CODE_FENCE.matcher(TextFile.read(file)).replaceAll("").strip();
        if (JSON.matcher(text).matches()) {
            return json(file, text);
        }
        Matcher header = TABLE_HEADER.matcher(text);
        // Titles and comments may stand above a table.
        text = header.find() ? text.substring(header.start()) : text;
        String first = text.lines().findFirst().orElse("");
        Matcher delimiter = DELIMITER.matcher(first);
        return HEADER.matcher(first).find() && !NUMBERED.matcher(first).matches() && delimiter.find()
                ? table(file, text, delimiter.group())
                : list(file, text);
    }

    /** A list of names, an object from numbers to names or the other way round, or a configuration with {@code id2label}. */
    private static List<Row> json(Path file, String text) throws IOException {
        List<Row> rows = new ArrayList<>();
        try {
            JsonElement json = JsonParser.parseString(text);
            if (json.isJsonArray()) {
                json.getAsJsonArray()
                        .forEach(name -> rows.add(
                                new Row(rows.size(), name.getAsJsonPrimitive().getAsString())));
                return rows;
            }
            Map<String, JsonElement> fields = json.getAsJsonObject().asMap();
            for (var field :
                    fields.getOrDefault("id2label", json).getAsJsonObject().entrySet()) {
                JsonPrimitive value = field.getValue().getAsJsonPrimitive();
                rows.add(
                        value.isNumber()
                                ? new Row(value, field.getKey())
                                : new Row(field.getKey(), value.getAsString()));
            }
            return rows;
        } catch (JsonParseException | IllegalStateException e) {
            throw new IOException(file + " is not JSON with a list of names, or with a name for each number", e);
        }
    }

    private static List<Row> table(Path file, String text, String delimiter) throws IOException {
        List<List<String>> rows = Csv.rows(file, text, delimiter);
        List<String> header = rows.getFirst().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        String folder = header.contains("output") ? "output" : "folder";
        if (!header.containsAll(List.of(folder, "label"))) {
            throw new IOException(file + " needs a column named folder or output, and one named label");
        }
        List<Row> parsed = new ArrayList<>();
        for (List<String> row : rows.subList(1, rows.size())) {
            if (row.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw new IOException(file + " has more columns for '" + row.getFirst()
                        + "' than in its header; put a note with commas in quotation marks");
            }
            UnaryOperator<String> cell = name ->
                    header.contains(name) && header.indexOf(name) < row.size() ? row.get(header.indexOf(name)) : "";
            parsed.add(new Row(
                    cell.apply(folder),
                    cell.apply("label"),
                    cell.apply("note"),
                    cell.apply("healthy"),
                    cell.apply("urgency")));
        }
        return parsed;
    }

    private static List<Row> list(Path file, String text) throws IOException {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .dropWhile(HEADER.asMatchPredicate())
                .toList();
        boolean numbered = lines.stream().allMatch(NUMBERED.asMatchPredicate());
        List<Row> rows = new ArrayList<>();
        for (String line : lines) {
            Matcher parts = NUMBERED.matcher(line);
            rows.add(
                    numbered && parts.matches() ? new Row(parts.group(1), parts.group(2)) : new Row(rows.size(), line));
        }
        if (hasColumns(numbered, lines)) {
            throw new IOException(file + " has several columns, so its first line must be folder,label,note");
        }
        return rows;
    }

    /** A name may hold a comma. In a table every line has one, after a folder that no other line has. */
    private static boolean hasColumns(boolean numbered, List<String> lines) {
        if (numbered) {
            return lines.stream().anyMatch(line -> DELIMITER.split(line, -1).length > 2);
        }
        long firstCells = lines.stream()
                .map(line -> DELIMITER.split(line, -1))
                .filter(cells -> cells.length > 1)
                .map(cells -> cells[0])
                .distinct()
                .count();
        return firstCells == lines.size() || lines.stream().anyMatch(line -> line.matches(".*[;\t].*"));
    }
}
