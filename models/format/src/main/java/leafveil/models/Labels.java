package leafveil.models;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** A labels file: the class of each folder, or of each output of a network, and notes on the classes. */
public final class Labels {
    /** Each folder's name is its class. */
    public static final Labels NONE = new Labels(Path.of(""));

    private static final Pattern HEADER = Pattern.compile("(?i)\\b(label|class|name)(s|es)?\\b");
    private static final Pattern DELIMITER = Pattern.compile("[,;\t]");
    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9})[,;:\\s]\\s*(.*)");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final Path file;
    private final Map<String, String> labels = new LinkedHashMap<>();
    private final Map<String, String> notes = new HashMap<>();

    private final List<List<String>> rows = new ArrayList<>();

    private Labels(Path file) {
        this.file = file;
    }

    /** Reads a table with the columns {@code folder}, {@code label} and perhaps {@code note}, or a name on each line. */
    public static Labels read(Path file) throws IOException {
        String text = TextFile.read(file).strip();
        String first = text.lines().findFirst().orElse("");
        Matcher delimiter = DELIMITER.matcher(first);
        var labels = new Labels(file);
        for (List<String> row :
                HEADER.matcher(first).find() && !NUMBERED.matcher(first).matches() && delimiter.find()
                        ? table(file, text, delimiter.group())
                        : list(file, text)) {
            labels.add(row.stream()
                    .map(cell -> cell.replaceAll("(?U)\\s+", " ").strip())
                    .toList());
        }
        if (labels.labels.isEmpty()) {
            throw new IOException(file + " names no class");
        }
        return labels;
    }

    /** Rows of folder, label and note. */
    private static List<List<String>> table(Path file, String text, String delimiter) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<List<String>> rows;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            rows = parser.stream().map(row -> row.toList()).toList();
        } catch (UncheckedIOException e) {
            throw new IOException(file + " has a quotation mark that is not closed, or text after one", e);
        }
        List<String> header = rows.getFirst().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        List<Integer> columns = List.of(
                header.indexOf(header.contains("output") ? "output" : "folder"),
                header.indexOf("label"),
                header.indexOf("note"));
        if (columns.subList(0, 2).contains(-1)) {
            throw new IOException(file + " needs a column named folder or output, and one named label");
        }
        for (List<String> row : rows) {
            if (row.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw new IOException(file + " has more columns for '" + row.getFirst()
                        + "' than in its header; put a note with commas in quotation marks");
            }
        }
        return rows.stream()
                .skip(1)
                .map(row -> columns.stream()
                        .map(at -> at >= 0 && at < row.size() ? row.get(at) : "")
                        .toList())
                .toList();
    }

    private static List<List<String>> list(Path file, String text) throws IOException {
        List<String> lines = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .dropWhile(HEADER.asMatchPredicate())
                .toList();
        boolean numbered = lines.stream().allMatch(NUMBERED.asMatchPredicate());
        List<List<String>> rows = new ArrayList<>();
        for (String line : lines) {
            Matcher parts = NUMBERED.matcher(line);
            List<String> row = numbered && parts.matches()
                    ? List.of(parts.group(1), parts.group(2))
                    : List.of(String.valueOf(rows.size()), line);
            if (row.getLast().matches(".*[,;\t].*")) {
                throw new IOException(file + " has several columns, so its first line must be folder,label,note");
            }
            rows.add(row);
        }
        return rows;
    }

    private void add(List<String> row) throws IOException {
        if (row.stream().allMatch(String::isEmpty)) {
            return;
        }
        rows.add(row);
        String folder = row.getFirst();
        if (row.get(1).isEmpty()) {
            throw new IOException(file + " gives no label for '" + folder + "'");
        }
        if (labels.put(key(folder), row.get(1)) != null) {
            throw new IOException(file + " has two lines for '" + folder + "'");
        }
        if (row.size() > 2 && !row.get(2).isEmpty()) {
            notes.put(row.get(1), row.get(2));
        }
    }

    /** The lines for one crop among several: those whose folder is {@code CROP/FOLDER}. A crop with none keeps its folders' names. */
    public Labels ofCrop(String crop) throws IOException {
        var own = new Labels(file);
        for (List<String> row : rows) {
            if (!row.getFirst().contains("/")) {
                throw new IOException(file + " is for several crops, so write '" + row.getFirst() + "' as CROP/FOLDER");
            }
            if (row.getFirst().startsWith(crop + "/")) {
                own.add(Stream.concat(
                                Stream.of(row.getFirst().substring(crop.length() + 1)),
                                row.stream().skip(1))
                        .toList());
            }
        }
        return own;
    }

    /** Spreadsheets drop the zeros that lead a number. */
    private static String key(String folder) {
        return NUMBER.matcher(folder).matches() ? String.valueOf(Integer.parseInt(folder)) : folder;
    }

    /** A folder's class. Without a file, a number is refused: nothing would say which ailment it stands for. */
    public String of(String folder) throws IOException {
        if (labels.isEmpty() && NUMBER.matcher(folder).matches()) {
            throw new IOException("the folder '" + folder
                    + "' is numbered, so its class needs a name; give a labels file with --labels");
        }
        return labels.isEmpty()
                ? folder
                : find(folder)
                        .orElseThrow(() -> new IOException(file + " gives no label for the folder '" + folder + "'"));
    }

    /** The class of a folder that the file lists, or that is named after a class in it. */
    public Optional<String> find(String folder) {
        return Optional.ofNullable(labels.getOrDefault(key(folder), labels.containsValue(folder) ? folder : null));
    }

    /** The classes of a network's outputs: by their numbers from 0, or in the file's order if it has none. */
    public List<String> inOrder() throws IOException {
        if (labels.keySet().stream().noneMatch(NUMBER.asMatchPredicate())) {
            return List.copyOf(labels.values());
        }
        List<String> numbers =
                IntStream.range(0, labels.size()).mapToObj(String::valueOf).toList();
        if (!labels.keySet().containsAll(numbers)) {
            throw new IOException(file + " must number the outputs from 0 to " + (labels.size() - 1));
        }
        return numbers.stream().map(labels::get).toList();
    }

    /** The notes on these classes. */
    public Map<String, String> notesOn(List<String> classes) {
        Map<String, String> wanted = new HashMap<>(notes);
        wanted.keySet().retainAll(classes);
        return Collections.unmodifiableMap(wanted);
    }
}
