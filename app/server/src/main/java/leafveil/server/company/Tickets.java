package leafveil.server.company;

import java.io.IOException;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import leafveil.inference.ticket.TicketFolder;
import leafveil.models.Statements;

/** The server's halves of tickets, in the database. Where a backup may have brought spent ones back, all are dropped. */
final class Tickets {
    private final Sql sql;
    private final Seal seal;
    private final Witness witness;
    private final InstantSource clock;
    private final Runnable rolledBack;

    Tickets(Sql sql, Seal seal, Witness witness, InstantSource clock, Runnable rolledBack) throws IOException {
        this.sql = sql;
        this.seal = seal;
        this.witness = witness;
        this.clock = clock;
        this.rolledBack = rolledBack;
        boolean restored = witness.wasRestored();
        long seen = witness.count();
        witness.advanceTo(sql.transaction(work -> count(work, seen, restored)));
    }

    void keep(String account, UUID id, byte[] ticket) throws IOException {
        byte[] sealed = seal.close(ticket, id + account);
        sql.transaction(work -> work.update(
                "INSERT INTO tickets VALUES (?, ?, ?, ?)",
                account,
                id.toString(),
                clock.instant().plus(TicketFolder.LIFETIME).toEpochMilli(),
                sealed));
    }

    /** Of any number of callers on any number of replicas, the one whose DELETE finds the row has it. */
    Optional<byte[]> spend(String account, UUID id) throws IOException {
        record Spending(long count, List<byte[]> rows) {}
        long seen = witness.count();
        Spending spending = sql.transaction(work -> new Spending(
                count(work, seen, false),
                work.query(
                        "DELETE FROM tickets WHERE account = ? AND id = ? AND expires > ? RETURNING sealed",
                        row -> row.getBytes(1),
                        account,
                        id.toString(),
                        clock.millis())));
        witness.advanceTo(spending.count);
        return spending.rows.stream().findFirst().flatMap(bytes -> seal.open(bytes, id + account));
    }

    /** Deletes the expired ones, and catches up with what other replicas have spent. */
    void tidy() throws IOException {
        long seen = witness.count();
        witness.advanceTo(sql.transaction(work -> {
            long count = work.query("SELECT spends FROM server", row -> row.getLong(1))
                    .getFirst();
            count = count < seen ? count(work, seen, false) : count;
            work.update("DELETE FROM tickets WHERE expires <= ?", clock.millis());
            return count;
        }));
    }

    /** Raises the database's count, which has to pass the one that was seen before the transaction began. */
    private long count(Statements work, long seen, boolean restored) throws SQLException, IOException {
        long count = work.query("UPDATE server SET spends = spends + 1 RETURNING spends", row -> row.getLong(1))
                .getFirst();
        if (count > seen && !restored) {
            return count;
        }
        work.update("DELETE FROM tickets");
        work.update("UPDATE server SET spends = ?", Math.max(count, seen + 1));
        rolledBack.run();
        return Math.max(count, seen + 1);
    }
}
