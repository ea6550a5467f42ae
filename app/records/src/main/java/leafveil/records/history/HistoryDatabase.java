package leafveil.records.history;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import leafveil.io.PrivateFolder;
import leafveil.sql.Statements;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** The user's SQLite file. Each piece of work is one transaction, which a crash or a full disk undoes whole. */
public final class HistoryDatabase implements AutoCloseable {
    /** The format's version is the number of these that have run. Never change one that was released. */
    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE plants (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                field TEXT NOT NULL, plant TEXT NOT NULL, date TEXT NOT NULL, note TEXT NOT NULL);
            CREATE TABLE leaves (
                id INTEGER PRIMARY KEY AUTOINCREMENT,
                plant INTEGER NOT NULL REFERENCES plants ON DELETE CASCADE,
                name TEXT NOT NULL, crop TEXT NOT NULL, model TEXT NOT NULL, status TEXT NOT NULL, label TEXT NOT NULL,
                confidence REAL, discoloured REAL NOT NULL, advice TEXT NOT NULL);
            CREATE INDEX leaves_by_plant ON leaves (plant);
            CREATE TABLE pictures (
                leaf INTEGER PRIMARY KEY REFERENCES leaves ON DELETE CASCADE,
                jpeg BLOB NOT NULL, map_cells TEXT, map_columns INTEGER,
                map_left REAL, map_top REAL, map_width REAL, map_height REAL);
            CREATE TABLE waiting (
                id INTEGER PRIMARY KEY AUTOINCREMENT, model TEXT NOT NULL, date TEXT NOT NULL, file TEXT, png BLOB);
            """, """
            ALTER TABLE leaves ALTER COLUMN discoloured DROP NOT NULL;
            ALTER TABLE leaves ADD COLUMN health TEXT;
            """);

    private static final int BUSY_MILLIS = 10_000;

    /** What one transaction does. */
    interface Work<T> {
        T run() throws SQLException, IOException;
    }

    private final Path file;
    private @Nullable Connection connection;

    /** The file is opened at the first use, and again after a failure. */
    public HistoryDatabase(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    synchronized <T> T transaction(Work<T> work) throws IOException {
        boolean done = false;
        try {
            if (connection == null) {
                open();
            }
            update("BEGIN IMMEDIATE");
            T result = work.run();
            update("COMMIT");
            done = true;
            return result;
        } catch (SQLException e) {
            throw new IOException(explained(e), e);
        } finally {
            if (!done) {
                // Closing rolls back.
                close();
            }
        }
    }

    int update(String sql, @Nullable Object... values) throws SQLException {
        return statements().update(sql, values);
    }

    <T> List<T> query(String sql, Statements.Row<T> row, @Nullable Object... values) throws SQLException, IOException {
        return statements().query(sql, row, values);
    }

    /** The new row's id. */
    long insert(String sql, @Nullable Object... values) throws SQLException, IOException {
        return query(sql + " RETURNING id", row -> row.getLong(1), values).getFirst();
    }

    private Statements statements() {
        return new Statements(Objects.requireNonNull(connection));
    }

    private void open() throws SQLException, IOException {
        PrivateFolder.create(Objects.requireNonNull(file.getParent()));
        var config = new SQLiteConfig();
        config.enforceForeignKeys(true);
        config.setBusyTimeout(BUSY_MILLIS);
        config.setPragma(SQLiteConfig.Pragma.SYNCHRONOUS, "EXTRA");
        // Deleted rows are overwritten, and the default journal is removed at each commit.
        config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
        connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        update("BEGIN IMMEDIATE");
        int version = query("PRAGMA user_version", row -> row.getInt(1)).getFirst();
        if (version > MIGRATIONS.size()) {
            throw new IOException(file + " was written by a newer Leafveil; update this one to open it");
        }
        for (; version < MIGRATIONS.size(); version++) {
            try (Statement statement = connection.createStatement()) {
                statement.executeUpdate(MIGRATIONS.get(version) + "PRAGMA user_version = " + (version + 1));
            }
        }
        update("COMMIT");
    }

    private String explained(SQLException failure) {
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode())) {
            case SQLITE_FULL -> "the disk is full";
            case SQLITE_BUSY -> "another program is using " + file;
            case SQLITE_CORRUPT, SQLITE_NOTADB ->
                file + " is damaged; restore it from a backup, or move it away to start afresh";
            default -> "cannot use " + file + ": " + failure.getMessage();
        };
    }

    @Override
    public synchronized void close() throws IOException {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException e) {
            throw new IOException(explained(e), e);
        }
    }
}
