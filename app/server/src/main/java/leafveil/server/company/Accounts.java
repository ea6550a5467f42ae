package leafveil.server.company;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import leafveil.crypto.Prg;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.models.Sha256;
import leafveil.models.Statements;
import leafveil.models.plan.Identity;

/** The farms that may use the server, and what they have used. Every replica and command sees a change at once. */
public final class Accounts {
    private static final Pattern NAME = Pattern.compile("(?U)\\S(\\P{Cc}{0,98}\\S)?");
    private static final int PAGE_ROWS = 5000;

    /** An account as it stands. */
    public record Standing(String name, Instant created, boolean revoked, Limits limits, int usedToday) {
        int leftToday() {
            return Math.max(0, limits.perDay() - usedToday);
        }
    }

    /** One request that was taken on. Nothing more is known of it: the crop is the model's, and empty in old rows. */
    public record Use(long id, Instant time, String account, String model, String crop, String kind) {}

    private final Sql sql;
    private final InstantSource clock;

    public Accounts(Sql sql, InstantSource clock) {
        this.sql = sql;
        this.clock = clock;
    }

    public static String checkedName(String name) {
        if (!NAME.matcher(name).matches() || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a name has 1 to 100 printable characters, and no space at either end");
        }
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    /** Makes an account, or gives a revoked one a new token. The token is returned, and only its hash is kept. */
    public byte[] invite(String name, Limits limits) throws IOException {
        byte[] token = Prg.freshSeed();
        int made = sql.transaction(work -> work.update(
                """
                INSERT INTO accounts (name, token_hash, created, per_minute, per_day) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (name) DO UPDATE
                SET token_hash = excluded.token_hash, revoked = 0, per_minute = excluded.per_minute, per_day = excluded.per_day
                WHERE accounts.revoked = 1""", checkedName(name), Sha256.of(token), clock.millis(), limits.perMinute(), limits.perDay()));
        if (made == 0) {
            throw new IOException(
                    "there is an account '" + name + "' already; revoke it first to give it a new invite");
        }
        return token;
    }

    /** Deletes the tickets last, and in batches, as a full disk has no room for one large change. */
    public void revoke(String name) throws IOException {
        requireOne(
                name,
                sql.transaction(
                        work -> work.update("UPDATE accounts SET revoked = 1 WHERE name = ?", checkedName(name))));
        try {
            while (Tickets.deleteBatch(sql, "account = ?", checkedName(name))) {
                // Requests get their turn between batches.
            }
        } catch (IOException _) {
            // Nobody can spend them, and they expire.
        }
    }

    /** Whether this token is, or was until it was revoked, the one of this account. */
    public boolean isTokenOf(String name, byte[] token) throws IOException {
        return !sql.transaction(work -> work.query(
                        "SELECT name FROM accounts WHERE name = ? AND token_hash = ?",
                        row -> row.getString(1),
                        checkedName(name),
                        Sha256.of(token)))
                .isEmpty();
    }

    public void limit(String name, UnaryOperator<Limits> change) throws IOException {
        requireOne(name, sql.transaction(work -> {
            List<Standing> found =
                    work.query("SELECT * FROM accounts WHERE name = ?", this::standingIn, checkedName(name));
            for (Standing account : found) {
                Limits limits = change.apply(account.limits);
                work.update(
                        "UPDATE accounts SET per_minute = ?, per_day = ? WHERE name = ?",
                        limits.perMinute(),
                        limits.perDay(),
                        account.name);
            }
            return found.size();
        }));
    }

    public List<Standing> all() throws IOException {
        return sql.transaction(work -> work.query("SELECT * FROM accounts ORDER BY name", this::standingIn));
    }

    /** The usage log from a time on, oldest first. It is read in pages, so that a long one holds up no request. */
    public void usage(Instant since, Consumer<Use> reader) throws IOException {
        for (Use last = new Use(Long.MIN_VALUE, since, "", "", "", ""); ; ) {
            Use after = last;
            List<Use> page = sql.transaction(work -> work.query(
                    "SELECT * FROM usage WHERE (at, id) > (?, ?) ORDER BY at, id LIMIT " + PAGE_ROWS,
                    row -> new Use(
                            row.getLong("id"),
                            Instant.ofEpochMilli(row.getLong("at")),
                            row.getString("account"),
                            row.getString("model"),
                            row.getString("crop"),
                            row.getString("kind")),
                    after.time.toEpochMilli(),
                    after.id));
            if (page.isEmpty()) {
                return;
            }
            page.forEach(reader);
            last = page.getLast();
        }
    }

    Standing standingOf(byte[] token) throws IOException {
        return sql.transaction(work -> holderOf(token, work));
    }

    /** Those whose tokens no longer let anyone in. */
    <T> Set<T> revokedAmong(Set<T> holders, Function<T, byte[]> tokenOf) throws IOException {
        Set<T> revoked = new HashSet<>();
        return holders.isEmpty()
                ? revoked
                : sql.transaction(work -> {
                    for (T holder : holders) {
                        if (work.query(
                                        "SELECT name FROM accounts WHERE token_hash = ? AND revoked = 0",
                                        row -> row.getString(1),
                                        (Object) Sha256.of(tokenOf.apply(holder)))
                                .isEmpty()) {
                            revoked.add(holder);
                        }
                    }
                    return revoked;
                });
    }

    /** Counts a request and logs it, or refuses it. A ticket took its part of the day when it was made. */
    void charge(byte[] token, Request.Kind kind, Identity model) throws IOException {
        long now = clock.millis();
        long minute = Duration.ofMillis(now).toMinutes();
        long day = Duration.ofMillis(now).toDays();
        int ofTheDay = kind == Request.Kind.SPEND ? 0 : 1;
        sql.transaction(work -> {
            // One statement tests and counts, so that racing requests cannot share the last place.
            boolean allowed = work.update("""
                    UPDATE accounts SET
                        used_in_minute = CASE WHEN minute < now.m THEN 1 ELSE used_in_minute + 1 END,
                        used_in_day = CASE WHEN day < now.d THEN now.n ELSE used_in_day + now.n END,
                        minute = CASE WHEN minute < now.m THEN now.m ELSE minute END,
                        day = CASE WHEN day < now.d THEN now.d ELSE day END
                    FROM (SELECT ? AS m, ? AS d, ? AS n) AS now
                    WHERE token_hash = ?
                        AND (minute < now.m OR used_in_minute < per_minute)
                        AND (day < now.d OR used_in_day < per_day OR now.n = 0)""", minute, day, ofTheDay, Sha256.of(token)) == 1;
            Standing account = holderOf(token, work);
            if (!allowed) {
                throw new ServerException(
                        ofTheDay > 0 && account.usedToday >= account.limits.perDay()
                                ? Trouble.QUOTA
                                : Trouble.TOO_FAST);
            }
            return work.update(
                    "INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?)",
                    now,
                    ThreadLocalRandom.current().nextLong(),
                    account.name,
                    model.name(),
                    kind.toString(),
                    model.crop());
        });
    }

    private Standing holderOf(byte[] token, Statements work) throws SQLException, IOException {
        List<Standing> found =
                work.query("SELECT * FROM accounts WHERE token_hash = ?", this::standingIn, (Object) Sha256.of(token));
        if (found.isEmpty() || found.getFirst().revoked) {
            throw new ServerException(found.isEmpty() ? Trouble.WRONG_TOKEN : Trouble.REVOKED);
        }
        return found.getFirst();
    }

    private Standing standingIn(ResultSet row) throws SQLException {
        boolean today = row.getLong("day") >= Duration.ofMillis(clock.millis()).toDays();
        return new Standing(
                row.getString("name"),
                Instant.ofEpochMilli(row.getLong("created")),
                row.getInt("revoked") == 1,
                new Limits(row.getInt("per_minute"), row.getInt("per_day")),
                today ? row.getInt("used_in_day") : 0);
    }

    private static void requireOne(String name, int found) throws IOException {
        if (found == 0) {
            throw new IOException("there is no account '" + name + "'; 'leafveil accounts' lists them");
        }
    }
}
