package leafveil.records.history;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import leafveil.images.decoding.PictureBytes;
import leafveil.records.photos.PhotoSource;
import org.jspecify.annotations.Nullable;

/** The photos that have no result yet, stored so that they survive a restart. Of a file, only the path is stored. */
public final class Backlog implements AutoCloseable {
    /** A photo, the model to ask, and the day on which it was added. */
    public record Waiting(long id, PhotoSource source, String model, LocalDate date) {}

    private final HistoryDatabase database;
    private @Nullable FileChannel claim;

    public Backlog(HistoryDatabase database) {
        this.database = database;
    }

    /** Locks the backlog and returns what an earlier run left. Empty while another process holds the lock. */
    public List<Waiting> resume() throws IOException {
        List<Waiting> left = database.transaction(() -> database.query(
                "SELECT * FROM waiting ORDER BY id",
                row -> new Waiting(
                        row.getLong("id"),
                        sourceIn(row),
                        row.getString("model"),
                        LocalDate.parse(row.getString("date")))));
        claim = FileChannel.open(
                database.file().resolveSibling("waiting.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        return claim.tryLock() == null ? List.of() : left;
    }

    /** Adds photos and returns their ids. Drawn leaves are not stored, and get an id that no row has. */
    public List<Long> add(List<PhotoSource> sources, String model, LocalDate date) throws IOException {
        String insert = "INSERT INTO waiting VALUES (NULL, ?, ?, ?, ?)";
        return database.transaction(() -> {
            List<Long> ids = new ArrayList<>();
            for (PhotoSource source : sources) {
                ids.add(
                        switch (source) {
                            case PhotoSource.File file ->
                                database.insert(
                                        insert,
                                        model,
                                        date.toString(),
                                        file.path().toUri().toString(),
                                        null);
                            case PhotoSource.Pasted _, PhotoSource.Boxed _ ->
                                database.insert(insert, model, date.toString(), null, PictureBytes.png(source.read()));
                            case PhotoSource.Drawn _ -> 0L;
                        });
            }
            return ids;
        });
    }

    public void remove(List<Long> ids) throws IOException {
        database.transaction(() -> {
            for (long id : ids) {
                database.update("DELETE FROM waiting WHERE id = ?", id);
            }
            return ids;
        });
    }

    private static PhotoSource sourceIn(ResultSet row) throws SQLException, IOException {
        String file = row.getString("file");
        return file == null
                ? new PhotoSource.Pasted(PictureBytes.decode(row.getBytes("png")))
                : new PhotoSource.File(Path.of(URI.create(file)));
    }

    @Override
    public void close() throws IOException {
        if (claim != null) {
            claim.close();
        }
    }
}
