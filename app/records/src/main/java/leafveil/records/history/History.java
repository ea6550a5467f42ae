package leafveil.records.history;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;
import leafveil.models.spec.Health;
import leafveil.models.spec.ModelMetadata;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.HeatMap;
import org.jspecify.annotations.Nullable;

/** The saved results. Each leaf starts as a plant of its own. */
public final class History {
    private static final int PHOTO_SIDE = 512;

    /** A leaf's photo as it was kept: small, and without the original's metadata. */
    public record Shot(Picture photo, @Nullable HeatMap map) {
        /** The photo, no larger than {@code side}, and then the same under its map if it has one. */
        public List<Picture> pictures(int side) {
            Picture small = photo.within(side);
            return map == null ? List.of(small) : List.of(small, map.over(small, HeatMap.USUAL_OPACITY));
        }
    }

    private final HistoryDatabase database;

    public History(HistoryDatabase database) {
        this.database = database;
    }

    /** Whether a result is worth keeping: a model judged it, and took it for its crop. */
    public static boolean keeps(Diagnosis diagnosis) {
        return diagnosis.label() != null && !ModelMetadata.OTHER.equals(diagnosis.label());
    }

    /** Saves a result that it {@link #keeps}, and returns the leaf's id once that is on the disk. */
    public long save(String name, LocalDate date, Picture photo, Diagnosis diagnosis) throws IOException {
        ModelMetadata model = Objects.requireNonNull(diagnosis.model());
        byte[] jpeg = PictureBytes.jpeg(photo.within(PHOTO_SIDE));
        HeatMap map = diagnosis.heatMap();
        return database.transaction(() -> {
            long leaf = database.insert(
                    "INSERT INTO leaves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    addPlant(new PlantDetails("", "", date, "")),
                    name,
                    model.crop(),
                    model.name(),
                    diagnosis.status().name(),
                    diagnosis.label(),
                    diagnosis.confidence(),
                    diagnosis.discoloured(),
                    diagnosis.note(),
                    diagnosis.health().name());
            if (map == null) {
                database.update("INSERT INTO pictures (leaf, jpeg) VALUES (?, ?)", leaf, jpeg);
            } else {
                String cells = map.cells().stream().map(Integer::toHexString).collect(Collectors.joining());
                database.update(
                        "INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        leaf,
                        jpeg,
                        cells,
                        map.columns(),
                        map.left(),
                        map.top(),
                        map.width(),
                        map.height());
            }
            return leaf;
        });
    }

    /** The latest first. */
    public List<PlantRecord> plants() throws IOException {
        return database.transaction(() -> {
            Map<Long, List<SavedLeaf>> leaves = database
                    .query("SELECT * FROM leaves ORDER BY id", row -> Map.entry(row.getLong("plant"), leafIn(row)))
                    .stream()
                    .collect(Collectors.groupingBy(
                            Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
            return database.query(
                    "SELECT * FROM plants ORDER BY date DESC, id DESC",
                    row -> new PlantRecord(
                            row.getLong("id"),
                            new PlantDetails(
                                    row.getString("field"),
                                    row.getString("plant"),
                                    LocalDate.parse(row.getString("date")),
                                    row.getString("note")),
                            Objects.requireNonNull(leaves.get(row.getLong("id")))));
        });
    }

    /** Makes these leaves one plant, and returns its id. */
    public long describe(List<Long> leaves, PlantDetails details) throws IOException {
        return database.transaction(() -> {
            long plant = addPlant(details);
            for (long leaf : leaves) {
                if (database.update("UPDATE leaves SET plant = ? WHERE id = ?", plant, leaf) == 0) {
                    throw new IOException("a leaf has been deleted from the history");
                }
            }
            if (database.query("SELECT DISTINCT crop FROM leaves WHERE plant = ?", row -> row.getString(1), plant)
                            .size()
                    != 1) {
                throw new IOException("the leaves of one plant must be of one crop");
            }
            database.update("DELETE FROM plants WHERE id NOT IN (SELECT plant FROM leaves)");
            return plant;
        });
    }

    /** Overwrites the plants, their leaves and their photos in the file. */
    public void delete(List<PlantRecord> plants) throws IOException {
        database.transaction(() -> {
            for (PlantRecord plant : plants) {
                database.update("DELETE FROM plants WHERE id = ?", plant.id());
            }
            return plants;
        });
    }

    public Shot shot(SavedLeaf leaf) throws IOException {
        return database
                .transaction(() -> database.query(
                        "SELECT * FROM pictures WHERE leaf = ?",
                        row -> new Shot(PictureBytes.decode(row.getBytes("jpeg")), mapIn(row)),
                        leaf.id()))
                .stream()
                .findFirst()
                .orElseThrow(() -> new IOException(leaf.name() + " has been deleted from the history"));
    }

    private long addPlant(PlantDetails details) throws SQLException, IOException {
        return database.insert(
                "INSERT INTO plants VALUES (NULL, ?, ?, ?, ?)",
                details.field(),
                details.plant(),
                details.date().toString(),
                details.note());
    }

    private static SavedLeaf leafIn(ResultSet row) throws SQLException {
        return new SavedLeaf(
                row.getLong("id"),
                row.getString("name"),
                row.getString("crop"),
                row.getString("model"),
                Diagnosis.Status.valueOf(row.getString("status")),
                row.getString("label"),
                healthIn(row),
                (Double) row.getObject("confidence"),
                (Double) row.getObject("discoloured"),
                row.getString("advice"));
    }

    /** Format 1 did not record it. */
    private static Health healthIn(ResultSet row) throws SQLException {
        String health = row.getString("health");
        if (health == null) {
            return ModelMetadata.soundsHealthy(row.getString("label")) ? Health.HEALTHY : Health.SICK;
        }
        return Health.valueOf(health);
    }

    private static @Nullable HeatMap mapIn(ResultSet row) throws SQLException {
        String cells = row.getString("map_cells");
        return cells == null
                ? null
                : new HeatMap(
                        row.getInt("map_columns"),
                        cells.chars().mapToObj(HexFormat::fromHexDigit).toList(),
                        row.getDouble("map_left"),
                        row.getDouble("map_top"),
                        row.getDouble("map_width"),
                        row.getDouble("map_height"));
    }
}
