package leafveil.records.history;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import leafveil.images.decoding.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import org.apache.commons.io.function.IOSupplier;

/**
 * Times each page's queries on made-up records: 20 fields, with 25 plants each in every week. It fills the history file
 * that it is given, if that is empty, and times it otherwise: {@code ScaleTrial FILE [RECORDS]}.
 */
final class ScaleTrial {
    private ScaleTrial() {}

    static void main(String[] args) throws IOException {
        try (var database = new HistoryDatabase(Path.of(args[0]))) {
            var records = new Records(database);
            var fields = new Fields(database);
            if (timed("open", fields::names).isEmpty()) {
                fill(database, args.length > 1 ? Integer.parseInt(args[1]) : 50_000);
                return;
            }
            for (int round = 0; round < 2; round++) {
                System.out.println(round == 0 ? "First use" : "Again");
                timed("history", () -> page(records, RecordFilter.ALL));
                timed("needs a look", () -> page(records, RecordFilter.ALL.withNeedsLook(true)));
                timed("search", () -> page(records, RecordFilter.ALL.withText("late field")));
                timed("fields", () -> page(fields));
                timed("one field's map", () -> fields.places(RecordFilter.ALL.withField("Field 7")));
            }
            List<Long> all = records.ids(RecordFilter.ALL);
            var edits = new Edits(database);
            timed("confirm one", () -> edits.confirm(all.subList(0, 1)));
            timed("undo", edits::undo);
            timed("confirm all", () -> edits.confirm(all));
            timed("undo", edits::undo);
        }
    }

    private static Totals page(Records records, RecordFilter filter) throws IOException {
        List<Long> ids = records.ids(filter);
        for (LeafRecord leaf : records.get(ids.subList(0, Math.min(60, ids.size())))) {
            var _ = records.thumbnail(leaf.id());
        }
        return records.totals(filter);
    }

    /** Each field's latest visit, and the first field's trends. */
    private static List<?> page(Fields fields) throws IOException {
        List<FieldHistory> all = fields.all(RecordFilter.ALL);
        FieldHistory first = all.getFirst();
        return List.of(
                all.stream().map(field -> field.visits().getLast()).toList(),
                first.ailments().stream().map(first::trend).toList());
    }

    private static <T> T timed(String name, IOSupplier<T> work) throws IOException {
        long start = System.nanoTime();
        long busy = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        T result = work.get();
        System.out.printf(
                "  %-16s %6d ms, %6d on its thread%n",
                name,
                (System.nanoTime() - start) / 1_000_000,
                (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - busy) / 1_000_000);
        return result;
    }

    private static void fill(HistoryDatabase database, int count) throws IOException {
        byte[] jpeg = PictureBytes.jpeg(DrawnLeaf.EARLY_BLIGHT.draw(256));
        database.transaction(() -> {
            database.update("""
                    INSERT INTO classes (crop, label, health, urgency) VALUES
                        ('tomato', 'healthy', 'HEALTHY', 'UNSTATED'), ('tomato', 'late-blight', 'SICK', 'HIGH'),
                        ('tomato', 'early-blight', 'SICK', 'MEDIUM'), ('tomato', 'leaf-mold', 'SICK', 'LOW')""");
            database.update("""
                    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?1),
                        drawn AS (SELECT n, n * n * 7919 % 10007 AS a, n * n * 104729 % 9973 AS b FROM numbers)
                    INSERT INTO records (digest, name, plant, field, date, latitude, longitude,
                        model, status, model_crop, model_label, model_health, confidence, discoloured, severity, reason)
                    SELECT hex(randomblob(32)), 'IMG_' || n || '.jpg', n, 'Field ' || (n / 25 % 20 + 1),
                        date(?2, ((n / 500 - (?1 - 1) / 500) * 7) || ' days'),
                        4.8 + n / 25 % 20 * 0.003 + a * 1e-7, -75.7 + b * 1e-7, 'made-up',
                        iif(b % 5 = 0, 'UNSURE', 'DIAGNOSED'), 'tomato',
                        CASE a % 8 WHEN 0 THEN 'late-blight' WHEN 1 THEN 'early-blight' WHEN 2 THEN 'leaf-mold' ELSE 'healthy' END,
                        iif(a % 8 < 3, 'SICK', 'HEALTHY'), 0.9, b * 1e-5, b * 1e-5, 'the best match is healthy (90.0%)'
                    FROM drawn""", count, LocalDate.of(2027, 1, 9).toString());
            Rows.derive(database, "TRUE");
            return database.update("INSERT INTO photos (record, thumbnail, jpeg) SELECT id, ?1, ?1 FROM records", jpeg);
        });
    }
}
