package leafveil.sql;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL on one connection. Values never become part of the text. */
public final class Statements {
    /** Reads the current row. */
    public interface Row<T> {
        T from(ResultSet row) throws SQLException, IOException;
    }

    private final Connection connection;

    public Statements(Connection connection) {
        this.connection = connection;
    }

    public int update(String sql, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = prepared(sql, values)) {
            return statement.executeUpdate();
        }
    }

    public <T> List<T> query(String sql, Row<T> row, @Nullable Object... values) throws SQLException, IOException {
        try (PreparedStatement statement = prepared(sql, values);
                ResultSet rows = statement.executeQuery()) {
            List<T> results = new ArrayList<>();
            while (rows.next()) {
                results.add(row.from(rows));
            }
            return results;
        }
    }

    private PreparedStatement prepared(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }
}
