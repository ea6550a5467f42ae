package leafveil.records.history;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which records are meant. A null part lets all pass, and an empty field is that of the photos without one.
 *
 * @param label as a result or as a guess; add an outcome to tell those apart
 * @param text words that must all be among a record's names, labels, date and note
 * @param ids only these, as for a selection
 */
public record RecordFilter(
        @Nullable String field,
        @Nullable String crop,
        @Nullable String label,
        @Nullable Outcome outcome,
        boolean needsLook,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        String text,
        @Nullable List<Long> ids) {
    public static final RecordFilter ALL = new RecordFilter(null, null, null, null, false, null, null, "", null);

    /** More than anyone types, and fewer than SQLite's limit on an expression. */
    private static final int MAX_WORDS = 100;

    /** An SQL condition on the table {@code records}, and its values. */
    @SuppressWarnings("ArrayRecordComponent")
    record Condition(String sql, Object[] values) {}

    public RecordFilter withField(@Nullable String field) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    public RecordFilter withCrop(@Nullable String crop) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    public RecordFilter withLabel(@Nullable String label) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    public RecordFilter withOutcome(@Nullable Outcome outcome) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    /** The leaves that have it, and not the unsure ones that may. */
    public RecordFilter withAilment(Ailment ailment) {
        return withCrop(ailment.crop()).withLabel(ailment.label()).withOutcome(Outcome.SICK);
    }

    public RecordFilter withNeedsLook(boolean needsLook) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    /** Both days count. */
    public RecordFilter withDates(@Nullable LocalDate from, @Nullable LocalDate to) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    public RecordFilter withText(String text) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    public RecordFilter withIds(@Nullable List<Long> ids) {
        return new RecordFilter(field, crop, label, outcome, needsLook, from, to, text, ids);
    }

    Condition condition() {
        var sql = new StringBuilder("deleted IS NULL");
        List<Object> values = new ArrayList<>();
        and(sql, values, "field = ?", field);
        and(sql, values, "crop = ?", crop);
        and(sql, values, "label = ?", label);
        and(sql, values, "outcome = ?", outcome == null ? null : outcome.name());
        and(sql, values, "date >= ?", from);
        and(sql, values, "date <= ?", to);
        and(sql, values, Rows.AMONG, ids);
        SearchText.words(text).stream().limit(MAX_WORDS).forEach(word -> {
            sql.append(
                    " AND (instr(words, ?) OR label IN (SELECT value FROM json_each(?)) OR crop IN (SELECT value FROM json_each(?)))");
            String names = SearchText.namesWith(word);
            values.addAll(List.of(word, names, names));
        });
        return new Condition(sql + (needsLook ? " AND outcome IN ('UNSURE', 'NO_DIAGNOSIS')" : ""), values.toArray());
    }

    private static void and(StringBuilder sql, List<Object> values, String test, @Nullable Object value) {
        if (value != null) {
            sql.append(" AND ").append(test);
            values.add(value.toString());
        }
    }
}
