package leafveil.records.history;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's changes to a selection of records. Each is whole or not at all, and can be undone until this is closed. */
public final class Edits implements AutoCloseable {
    private static final int MAX_STEPS = 100;

    /** All that an edit can change. The model's answer is not among it, so undoing keeps a newer one. */
    private static final List<String> COLUMNS =
            List.of("plant", "field", "plant_name", "date", "note", "user_crop", "user_label", "deleted");

    public enum Kind {
        LABEL,
        CONFIRM,
        CLEAR_LABEL,
        FIELD,
        DATE,
        NOTE,
        JOIN,
        SPLIT,
        DELETE
    }

    public record Change(Kind kind, int photos) {}

    /** {@code before} is a JSON array with an object for each row. */
    private record Step(Change change, List<Long> ids, String before) {}

    private interface Update {
        void run(String ids) throws SQLException, IOException;
    }

    private final HistoryDatabase database;
    private final Records records;
    private final Deque<Step> steps = new ArrayDeque<>();

    public Edits(HistoryDatabase database) {
        this.database = database;
        records = new Records(database);
    }

    /**
     * Sets the user's label, which no model need have. A known label or crop is matched however it is spelt.
     *
     * @param crop null to leave each record its crop
     */
    public Change setLabel(List<Long> ids, @Nullable String crop, String label) throws IOException {
        return edit(Kind.LABEL, ids, among -> {
            database.update(
                    "UPDATE records SET user_label = ?, user_crop = coalesce(?, crop) WHERE " + Rows.AMONG,
                    spelt("label", label),
                    crop == null ? null : spelt("crop", crop),
                    among);
            List<List<String>> classes = database.query(
                    "SELECT DISTINCT coalesce(user_crop, ''), user_label FROM records WHERE " + Rows.AMONG,
                    row -> List.of(row.getString(1), row.getString(2)),
                    among);
            for (List<String> each : classes) {
                if (each.getFirst().isEmpty()) {
                    throw new IOException("a photo has no crop yet; name the crop with the label");
                }
                database.update(
                        "INSERT OR IGNORE INTO classes (crop, label, health, made_up) VALUES (?1, ?2, health_by_name(?2), TRUE)",
                        each.toArray());
            }
        });
    }

    /** Takes the model's answer or guess for the user's label. Photos with neither are left as they are. */
    public Change confirm(List<Long> ids) throws IOException {
        return set(
                Kind.CONFIRM,
                records.living("label IS NOT NULL AND " + Rows.AMONG, ids),
                "user_crop = crop, user_label = label");
    }

    public Change clearLabel(List<Long> ids) throws IOException {
        return set(Kind.CLEAR_LABEL, ids, "user_crop = NULL, user_label = NULL");
    }

    /** Like the date and the note, a field belongs to the plant, and so to its other leaves too. */
    public Change setField(List<Long> ids, String field) throws IOException {
        return set(Kind.FIELD, records.wholePlants(ids), "field = ?", PlantDetails.checkedName(field));
    }

    public Change setDate(List<Long> ids, LocalDate date) throws IOException {
        return set(Kind.DATE, records.wholePlants(ids), "date = ?", date.toString());
    }

    public Change setNote(List<Long> ids, String note) throws IOException {
        return set(Kind.NOTE, records.wholePlants(ids), "note = ?", PlantDetails.checkedNote(note));
    }

    /** Makes these leaves one plant. */
    public Change join(List<Long> ids, PlantDetails details) throws IOException {
        return edit(Kind.JOIN, ids, among -> {
            if (number("SELECT count(DISTINCT crop) FROM records WHERE outcome != 'UNSURE' AND " + Rows.AMONG, among)
                    > 1) {
                throw new IOException("the leaves of one plant must be of one crop");
            }
            database.update(
                    "UPDATE records SET plant = ?, field = ?, plant_name = ?, date = ?, note = ? WHERE " + Rows.AMONG,
                    lastPlant() + 1,
                    details.field(),
                    details.plant(),
                    details.date().toString(),
                    details.note(),
                    among);
        });
    }

    /** Makes each of these leaves a plant of its own. */
    public Change split(List<Long> ids) throws IOException {
        return edit(
                Kind.SPLIT,
                ids,
                among -> database.update("UPDATE records SET plant = ? + id WHERE " + Rows.AMONG, lastPlant(), among));
    }

    public Change delete(List<Long> ids) throws IOException {
        return set(Kind.DELETE, ids, "deleted = unixepoch()");
    }

    /** What {@link #undo} would take back. */
    public synchronized Optional<Change> latest() {
        return Optional.ofNullable(steps.peek()).map(Step::change);
    }

    public synchronized Optional<Change> undo() throws IOException {
        Step step = steps.peek();
        if (step == null) {
            return Optional.empty();
        }
        List<String> assignments = COLUMNS.stream()
                .map(column -> column + " = before.value ->> '" + column + "'")
                .toList();
        database.transaction(() -> {
            database.update(
                    "UPDATE records SET " + String.join(", ", assignments)
                            + " FROM json_each(?) AS before WHERE records.id = before.value ->> 'id'",
                    step.before);
            Rows.derive(database, Rows.AMONG, step.ids.toString());
            return step;
        });
        return Optional.of(steps.pop().change);
    }

    /** Overwrites the deleted records and their photos in the file, and the made-up labels that none has. */
    @Override
    public synchronized void close() throws IOException {
        if (!steps.isEmpty()) {
            while (!steps.isEmpty()) {
                dropOldest();
            }
            database.transaction(() -> database.update("DELETE FROM classes WHERE " + Rows.UNUSED_CLASS));
        }
    }

    private void dropOldest() throws IOException {
        Step step = steps.removeLast();
        if (step.change.kind == Kind.DELETE) {
            database.transaction(() -> database.update(
                    "DELETE FROM records WHERE deleted IS NOT NULL AND " + Rows.AMONG, step.ids.toString()));
        }
    }

    private Change set(Kind kind, List<Long> ids, String assignments, Object... values) throws IOException {
        return edit(
                kind,
                ids,
                among -> database.update(
                        "UPDATE records SET " + assignments + " WHERE " + Rows.AMONG,
                        Stream.concat(Stream.of(values), Stream.of(among)).toArray()));
    }

    private synchronized Change edit(Kind kind, List<Long> wanted, Update update) throws IOException {
        List<Long> ids = records.living(Rows.AMONG, wanted);
        var change = new Change(kind, ids.size());
        if (ids.isEmpty()) {
            return change;
        }
        List<String> members =
                COLUMNS.stream().map(column -> "'" + column + "', " + column).toList();
        steps.push(database.transaction(() -> {
            String among = ids.toString();
            String before = database.query(
                            "SELECT json_group_array(json_object('id', id, " + String.join(", ", members)
                                    + ")) FROM records WHERE " + Rows.AMONG,
                            row -> row.getString(1),
                            among)
                    .getFirst();
            update.run(among);
            Rows.derive(database, Rows.AMONG, among);
            return new Step(change, ids, before);
        }));
        if (steps.size() > MAX_STEPS) {
            dropOldest();
        }
        return change;
    }

    /** A known name that differs only in case, accents, hyphens or language, or else the name in the form that models use. */
    private String spelt(String column, String name) throws SQLException, IOException {
        List<String> words = SearchText.words(PlantDetails.checkedName(name));
        if (words.isEmpty()) {
            throw new IllegalArgumentException("a " + column + " cannot be empty");
        }
        return database.query("SELECT DISTINCT " + column + " FROM classes", row -> row.getString(1)).stream()
                .filter(known -> SearchText.words(known).equals(words)
                        || SearchText.words(SearchText.NAMES.name(known)).equals(words))
                .findFirst()
                .orElse(name.strip().toLowerCase(Locale.ROOT).replaceAll("(?U)[\\s\\p{Cc}]+", "-"));
    }

    private long lastPlant() throws SQLException, IOException {
        return number("SELECT max(plant) FROM records");
    }

    private long number(String sql, Object... values) throws SQLException, IOException {
        return database.query(sql, row -> row.getLong(1), values).getFirst();
    }
}
