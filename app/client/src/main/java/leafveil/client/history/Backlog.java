package leafveil.client.history;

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
import leafveil.client.PhotoSource;
import leafveil.images.PictureBytes;
import org.jspecify.annotations.Nullable;

/** The photos that have no result yet, kept so that they outlast the program. A file stays where it is. */
public final class Backlog implements AutoCloseable {
    /** A photo, the model to ask, and the day on which it was added. */
    public record Waiting(long id, PhotoSource source, String model, LocalDate date) {}

    private final Database database;
    private @Nullable FileChannel claim;

    public Backlog(Database database) {
        this.database = database;
    }

    /** Takes on what an earlier run left. While another copy of the program holds that claim, there is nothing. */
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

    /** Their ids, in order. Drawn leaves are not worth keeping, and get an id that no row has. */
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
