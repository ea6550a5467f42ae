package leafveil.server.company;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import leafveil.inference.ticket.TicketFolder;
import leafveil.models.Statements;

/** The server's halves of tickets, in the database. Where a backup may have brought spent ones back, all are void. */
final class Tickets {
    private static final int BATCH_ROWS = 100;
    private static final Duration TIDYING_TIME = Duration.ofMillis(300);
    private static final String LIVE = "expires > ? AND expires > (SELECT void_until FROM server)";

    /** What one account's tickets may take. */
    interface Space {
        long bytes() throws IOException;
    }

    private final Space space;
    private final Sql sql;
    private final Seal seal;
    private final Witness witness;
    private final InstantSource clock;
    private final Runnable rolledBack;

    Tickets(Sql sql, Seal seal, Witness witness, InstantSource clock, Space space, Runnable rolledBack)
            throws IOException {
        this.sql = sql;
        this.seal = seal;
        this.witness = witness;
        this.clock = clock;
        this.space = space;
        this.rolledBack = rolledBack;
        boolean restored = witness.wasRestored();
        long seen = witness.count();
        witness.advanceTo(sql.transaction(work -> count(work, seen, restored)));
    }

    /** Past the account's space, its oldest make way: they may be halves that no client has any more. */
    void keep(String account, UUID id, byte[] ticket) throws IOException {
        byte[] sealed = seal.close(ticket, id + account);
        long expires = clock.instant().plus(TicketFolder.LIFETIME).toEpochMilli();
        long left = space.bytes() - sealed.length;
        sql.transaction(work -> {
            work.update("""
        DELETE FROM tickets WHERE account = ? AND id IN (
            SELECT id FROM (
                SELECT id, SUM(length(sealed)) OVER (ORDER BY expires DESC, id) AS total FROM tickets WHERE account = ?
            ) AS newest WHERE total > ?)""", account, account, left);
            long voidUntil = work.query("SELECT void_until FROM server", row -> row.getLong(1))
                    .getFirst();
            return work.update(
                    "INSERT INTO tickets VALUES (?, ?, ?, ?) ON CONFLICT (account, id) DO UPDATE SET expires = excluded.expires, sealed = excluded.sealed",
                    account,
                    id.toString(),
                    Math.max(expires, voidUntil + 1),
                    sealed);
        });
    }

    long spaceBytes() throws IOException {
        return space.bytes();
    }

    /** An account's tickets that can be spent. */
    Set<UUID> idsOf(String account) throws IOException {
        return Set.copyOf(sql.transaction(work -> work.query(
                "SELECT id FROM tickets WHERE account = ? AND " + LIVE,
                row -> UUID.fromString(row.getString(1)),
                account,
                clock.millis())));
    }

    /** Of any number of callers on any number of replicas, the one whose DELETE finds the row has it. */
    Optional<byte[]> spend(String account, UUID id) throws IOException {
        record Spending(long count, List<byte[]> rows) {}
        long seen = witness.count();
        Spending spending = sql.transaction(work -> new Spending(
                count(work, seen, false),
                work.query(
                        "DELETE FROM tickets WHERE account = ? AND id = ? AND " + LIVE + " RETURNING sealed",
                        row -> row.getBytes(1),
                        account,
                        id.toString(),
                        clock.millis())));
        witness.advanceTo(spending.count);
        return spending.rows.stream().findFirst().flatMap(bytes -> seal.open(bytes, id + account));
    }

    /** Catches up with what other replicas have spent, and deletes some expired and void ones. It always writes, so it fails where a request would. */
    void tidy() throws IOException {
        long seen = witness.count();
        witness.advanceTo(sql.transaction(work -> {
            long count = work.query(
                            "UPDATE server SET checked = ? RETURNING spends", row -> row.getLong(1), clock.millis())
                    .getFirst();
            return count < seen ? count(work, seen, false) : count;
        }));
        long until = Math.max(
                clock.millis(),
                sql.transaction(work -> work.query("SELECT void_until FROM server", row -> row.getLong(1)))
                        .getFirst());
        long end = System.nanoTime() + TIDYING_TIME.toNanos();
        while (deleteBatch(sql, "expires <= ?", until) && System.nanoTime() - end < 0) {
            // Requests get their turn between batches.
        }
    }

    /** Returns whether more may be left. */
    static boolean deleteBatch(Sql sql, String condition, Object value) throws IOException {
        return sql.transaction(work -> work.update(
                        "DELETE FROM tickets WHERE (account, id) IN (SELECT account, id FROM tickets WHERE " + condition
                                + " LIMIT " + BATCH_ROWS + ")",
                        value))
                == BATCH_ROWS;
    }

    /** Raises the database's count, which has to pass the one that was seen before the transaction began. */
    private long count(Statements work, long seen, boolean restored) throws SQLException, IOException {
        long count = work.query("UPDATE server SET spends = spends + 1 RETURNING spends", row -> row.getLong(1))
                .getFirst();
        if (count > seen && !restored) {
            return count;
        }
        // One row changes, however many tickets there are.
        work.update(
                "UPDATE server SET spends = ?, void_until = COALESCE((SELECT MAX(expires) FROM tickets), 0)",
                Math.max(count, seen + 1));
        rolledBack.run();
        return Math.max(count, seen + 1);
    }
}
