package leafveil.server.company;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import leafveil.inference.ticket.TicketFolder;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Accounts and tickets on SQLite, with a clock that the test moves. */
class StorageTest {
    private static final byte[] TICKET = "a secret that is long enough to find".getBytes(UTF_8);

    private final UUID id = UUID.randomUUID();
    private final AtomicInteger rollbacks = new AtomicInteger();
    private Instant now = Instant.parse("2027-01-04T23:50:00Z");
    private Path folder;
    private Sql sql;
    private Accounts accounts;
    private Tickets tickets;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException {
        folder = temporary.resolve("data");
        open();
    }

    @AfterEach
    void close() {
        sql.close();
    }

    @Test
    void preparingCountsAgainstBothLimitsAndSpendingAgainstTheMinuteOnly() throws IOException {
        byte[] token = accounts.invite("farm", new Limits(2, 3));
        accounts.charge(token, Request.Kind.PREPARE, "m");
        accounts.charge(token, Request.Kind.DIAGNOSE, "m");
        assertRefused(token, Request.Kind.DIAGNOSE, Trouble.TOO_FAST);
        now = now.plusSeconds(60);
        accounts.charge(token, Request.Kind.STREAM, "m");
        assertRefused(token, Request.Kind.PREPARE, Trouble.QUOTA);
        accounts.charge(token, Request.Kind.SPEND, "m");
        assertRefused(token, Request.Kind.SPEND, Trouble.TOO_FAST);
        now = now.plusSeconds(600);
        accounts.charge(token, Request.Kind.DIAGNOSE, "other");

        List<Accounts.Use> log = new ArrayList<>();
        accounts.usage(Instant.EPOCH, log::add);
        assertThat(log)
                .hasSize(5)
                .last()
                .extracting(Accounts.Use::time, Accounts.Use::account, Accounts.Use::model)
                .containsExactly(now, "farm", "other");
        assertThat(accounts.all().getFirst().usedToday()).isOne();
    }

    @Test
    void aRevokedTokenStaysOutAfterANewInvite() throws IOException {
        String name = "Ferme d'Été; DROP TABLE accounts";
        byte[] old = accounts.invite(name, Limits.DEFAULT);
        tickets.keep(name, id, TICKET);
        assertThatIOException()
                .isThrownBy(() -> accounts.invite(name, Limits.DEFAULT))
                .withMessageContaining("already");

        accounts.revoke(name);
        assertRefused(old, Request.Kind.SPEND, Trouble.REVOKED);

        assertThat(accounts.nameOf(accounts.invite(name, Limits.DEFAULT))).isEqualTo(name);
        assertRefused(old, Request.Kind.DIAGNOSE, Trouble.WRONG_TOKEN);
        assertThat(tickets.spend(name, id)).isEmpty();
    }

    @Test
    void neitherATokenNorATicketIsOnTheDiskInTheClear() throws IOException {
        byte[] token = accounts.invite("the-farm", Limits.DEFAULT);
        tickets.keep("the-farm", id, TICKET);
        sql.close();

        String stored = Files.readString(folder.resolve("database/server.sqlite"), StandardCharsets.ISO_8859_1);
        assertThat(stored)
                .contains("the-farm")
                .doesNotContain(
                        "a secret",
                        new String(token, StandardCharsets.ISO_8859_1),
                        HexFormat.of().formatHex(token));
    }

    @Test
    void aTicketSurvivesARestartAndIsItsAccountsAloneUntilItExpires() throws IOException {
        UUID late = UUID.randomUUID();
        tickets.keep("farm", id, TICKET);
        tickets.keep("farm", late, TICKET);
        sql.close();
        open();

        assertThat(tickets.spend("another", id)).isEmpty();
        assertThat(tickets.spend("farm", id)).contains(TICKET);
        assertThat(tickets.spend("farm", id)).isEmpty();
        now = now.plus(TicketFolder.LIFETIME);
        assertThat(tickets.spend("farm", late)).isEmpty();
        tickets.tidy();
        assertThat(sql.<List<String>>transaction(work -> work.query("SELECT id FROM tickets", row -> row.getString(1))))
                .isEmpty();
        assertThat(rollbacks).hasValue(0);
    }

    @ParameterizedTest(name = "{0}, with the old files {1}")
    @CsvSource({"database, replaced", "database, overwritten", "'', replaced", "'', overwritten"})
    void aRestoredBackupBringsNoSpentTicketBack(String part, String how) throws IOException {
        tickets.keep("farm", id, TICKET);
        sql.close();
        Path backup = folder.resolveSibling("backup");
        copy(folder.resolve(part), backup);
        open();
        assertThat(tickets.spend("farm", id)).isPresent();
        sql.close();

        if (how.equals("replaced")) {
            Files.move(folder.resolve(part), folder.resolveSibling("old"));
        }
        copy(backup, folder.resolve(part));
        open();

        assertThat(tickets.spend("farm", id)).isEmpty();
        assertThat(rollbacks).hasValue(1);
        tickets.keep("farm", id, TICKET);
        sql.close();
        open();
        assertThat(tickets.spend("farm", id)).as("a ticket made since").isPresent();
    }

    @Test
    void aKeyThatTheInvitesDoNotNameIsRefused() throws IOException {
        DataFolder replica = DataFolder.create(folder.resolveSibling("replica"));
        assertThatIOException().isThrownBy(() -> replica.identity(sql, false)).withMessageContaining("copy key.pem");

        byte[] pin = replica.identity(sql, true).pin();
        assertThat(replica.identity(sql, false).pin()).isEqualTo(pin);
        assertThatIOException()
                .isThrownBy(() -> DataFolder.create(folder).identity(sql, false))
                .withMessageContaining("another key");
    }

    @Test
    void aDatabaseOfANewerLeafveilIsRefused() throws IOException {
        sql.transaction(
                work -> work.update(
                        "INSERT INTO flyway_schema_history SELECT 99, '99', description, type, script, checksum, installed_by, installed_on, 0, success FROM flyway_schema_history"));

        assertThatIOException()
                .isThrownBy(() -> DataFolder.create(folder).openDatabase(null))
                .withMessageContaining("newer Leafveil");
    }

    private void open() throws IOException {
        DataFolder data = DataFolder.create(folder);
        sql = data.openDatabase(null);
        accounts = new Accounts(sql, () -> now);
        tickets = new Tickets(
                sql,
                new Seal(data.identity(sql, false).key()),
                new Witness(data.witness()),
                () -> now,
                rollbacks::incrementAndGet);
    }

    private void assertRefused(byte[] token, Request.Kind kind, Trouble trouble) {
        assertThatThrownBy(() -> accounts.charge(token, kind, "m"))
                .isInstanceOfSatisfying(
                        ServerException.class,
                        refusal -> assertThat(refusal.trouble()).isEqualTo(trouble));
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Path target = to.resolve(from.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(target);
                } else {
                    Files.write(target, Files.readAllBytes(file));
                }
            }
        }
    }
}
