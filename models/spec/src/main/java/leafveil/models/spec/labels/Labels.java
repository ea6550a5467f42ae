package leafveil.models.spec.labels;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Urgency;
import leafveil.models.spec.labels.LabelsFile.Row;

/** A labels file: the class of each folder, or of each output of a network, and notes on the classes. */
public final class Labels {
    /** Each folder's name is its class. */
    public static final Labels NONE = new Labels(Path.of(""));

    private static final Pattern YES = Pattern.compile("(?i)y|yes|true|1|x");
    private static final Pattern NO = Pattern.compile("(?i)n|no|false|0|");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final Path file;
    private final Map<String, String> labels = new LinkedHashMap<>();
    private final Map<String, String> notes = new HashMap<>();

    private final Map<String, Urgency> urgency = new HashMap<>();
    private final List<Row> rows = new ArrayList<>();

    private Labels(Path file) {
        this.file = file;
    }

    public static Labels read(Path file) throws IOException {
        var labels = new Labels(file);
        for (Row row : LabelsFile.read(file)) {
            if (!row.equals(new Row("", ""))) {
                labels.add(row);
            }
        }
        if (labels.labels.isEmpty()) {
            throw new IOException(file + " names no class");
        }
        return labels;
    }

    private void add(Row row) throws IOException {
        rows.add(row);
        if (row.label().isEmpty()) {
            throw new IOException(file + " gives no label for '" + row.folder() + "'");
        }
        if (labels.put(key(row.folder()), row.label()) != null) {
            throw new IOException(file + " has two lines for '" + row.folder() + "'");
        }
        if (!YES.matcher(row.healthy()).matches() && !NO.matcher(row.healthy()).matches()) {
            throw new IOException(file + " must say yes or no under healthy for '" + row.folder() + "'");
        }
        if (!row.note().isEmpty()) {
            notes.put(row.label(), row.note());
        }
        if (!row.urgency().isEmpty()) {
            urgency.put(row.label(), urgencyIn(row));
        }
    }

    private Urgency urgencyIn(Row row) throws IOException {
        return Stream.of(Urgency.LOW, Urgency.MEDIUM, Urgency.HIGH)
                .filter(level -> level.name().equalsIgnoreCase(row.urgency()))
                .findFirst()
                .orElseThrow(() -> new IOException(
                        file + " must say low, medium, high or nothing under urgency for '" + row.folder() + "'"));
    }

    /** The lines for one crop among several: those whose folder is {@code CROP/FOLDER}. A crop with none keeps its folders' names. */
    public Labels ofCrop(String crop) throws IOException {
        var own = new Labels(file);
        for (Row row : rows) {
            if (!row.folder().contains("/")) {
                throw new IOException(file + " is for several crops, so write '" + row.folder() + "' as CROP/FOLDER");
            }
            if (row.folder().startsWith(crop + "/")) {
                own.add(new Row(
                        row.folder().substring(crop.length() + 1),
                        row.label(),
                        row.note(),
                        row.healthy(),
                        row.urgency()));
            }
        }
        return own;
    }

    public Collection<String> all() {
        return Collections.unmodifiableCollection(labels.values());
    }

    /** Refuses a label that no folder uses: a stray line in a list shifts every class after it. */
    public void requireAllAmong(Collection<String> classes) throws IOException {
        for (Row row : rows) {
            String crop = row.folder().substring(0, row.folder().indexOf('/') + 1);
            if (!classes.contains(crop + row.label())) {
                throw new IOException(file + " has the label '" + row.label()
                        + "', which no folder uses; delete each line that is no class, such as a title (the first is '"
                        + rows.getFirst().label() + "')");
            }
        }
    }

    /** Those that the file marks as healthy or, if it marks none, those whose names say so. */
    public Set<String> healthyAmong(List<String> classes) {
        Set<String> marked = rows.stream()
                .filter(row -> YES.matcher(row.healthy()).matches())
                .map(Row::label)
                .collect(Collectors.toSet());
        Set<String> denied = rows.stream()
                .filter(row -> !row.healthy().isEmpty())
                .map(Row::label)
                .collect(Collectors.toSet());
        return classes.stream()
                .filter(label -> marked.isEmpty()
                        ? ModelMetadata.soundsHealthy(label) && !denied.contains(label)
                        : marked.contains(label))
                .collect(Collectors.toSet());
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

    /** The urgency of these classes. A healthy class has none, whatever the file says. */
    public Map<String, Urgency> urgencyOf(List<String> classes) {
        Map<String, Urgency> wanted = new HashMap<>(urgency);
        wanted.keySet().retainAll(classes);
        wanted.keySet().removeAll(healthyAmong(classes));
        return Collections.unmodifiableMap(wanted);
    }
}
