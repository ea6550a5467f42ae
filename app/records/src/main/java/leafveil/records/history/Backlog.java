package leafveil.records.history;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import leafveil.common.wording.Formats;
import leafveil.images.PhotoRegion;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;
import leafveil.records.photos.Capture;
import leafveil.records.photos.PhotoSource;
import leafveil.records.photos.Place;
import org.jspecify.annotations.Nullable;

/** The photos that have no result yet, stored so that they survive a restart. Of a file, only the path is stored. */
public final class Backlog implements AutoCloseable {
    /** A photo, and the model to ask. */
    public record Waiting(long id, Capture capture, String model) {}

    private final HistoryDatabase database;
    private @Nullable FileChannel claim;

    public Backlog(HistoryDatabase database) {
        this.database = database;
    }

    /** Locks the backlog and returns what an earlier run left. Empty while another process holds the lock. */
    public List<Waiting> resume() throws IOException {
        List<Waiting> left = database.reading(() -> database.query(
                "SELECT * FROM backlog ORDER BY id",
                row -> new Waiting(row.getLong("id"), captureIn(row), row.getString("model"))));
        claim = FileChannel.open(
                database.file().resolveSibling("waiting.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        return claim.tryLock() == null ? List.of() : left;
    }

    /** Adds photos and returns their ids. Drawn leaves are not stored, and get an id that no row has. */
    public List<Long> add(List<Capture> captures, String model) throws IOException {
        return database.transaction(() -> {
            List<Long> ids = new ArrayList<>();
            for (Capture capture : captures) {
                ids.add(capture.source().uncropped() instanceof PhotoSource.Drawn ? 0 : insert(capture, model));
            }
            return ids;
        });
    }

    public void remove(List<Long> ids) throws IOException {
        database.transaction(() -> database.update("DELETE FROM backlog WHERE " + Rows.AMONG, ids.toString()));
    }

    private long insert(Capture capture, String model) throws SQLException, IOException {
        PhotoSource photo = capture.source().uncropped();
        Place place = capture.place();
        return database.insert(
                "INSERT INTO backlog VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                model,
                capture.name(),
                capture.field(),
                capture.date().toString(),
                place == null ? null : place.latitude(),
                place == null ? null : place.longitude(),
                capture.source() instanceof PhotoSource.Boxed boxed ? Rows.json(boxed.region()) : null,
                photo instanceof PhotoSource.Saved saved ? saved.id() : null,
                photo instanceof PhotoSource.File file ? file.path().toUri().toString() : null,
                photo instanceof PhotoSource.Pasted(Picture picture) ? PictureBytes.png(picture) : null);
    }

    private Capture captureIn(ResultSet row) throws SQLException, IOException {
        Path file = Rows.fileIn(row);
        byte[] png = row.getBytes("png");
        PhotoSource photo = file != null
                ? new PhotoSource.File(file)
                : png != null
                        ? new PhotoSource.Pasted(PictureBytes.decode(png))
                        : new Records(database).source(row.getLong("record"));
        var capture = new Capture(
                photo,
                // Earlier formats stored no name.
                Objects.requireNonNullElse(
                        row.getString("name"), file == null ? "" : Formats.oneLine(String.valueOf(file.getFileName()))),
                row.getString("field"),
                LocalDate.parse(row.getString("date")),
                Rows.placeIn(row));
        PhotoRegion box = Rows.fromJson(row.getString("box"), PhotoRegion.class);
        return box == null ? capture : capture.boxed(box);
    }

    @Override
    public void close() throws IOException {
        if (claim != null) {
            claim.close();
        }
    }
}
