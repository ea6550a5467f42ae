package leafveil.server.company;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import leafveil.io.Sha256;
import leafveil.models.spec.ModelMetadata;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketFolder;
import leafveil.sql.Statements;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Accounts and tickets on SQLite, with a clock that the test moves. */
class StorageTest {
    private static final byte[] TICKET = "a secret that is long enough to find".getBytes(UTF_8);

    private static final long SPACE = 10_000;

    private final UUID id = UUID.randomUUID();
    private final AtomicInteger rollbacks = new AtomicInteger();
    private Instant now = Instant.parse("2027-01-04T23:50:00Z");
    private Path folder;
    private ServerDatabase database;
    private Accounts accounts;
    private TicketTable tickets;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException {
        folder = temporary.resolve("data");
        open();
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void preparingCountsAgainstBothLimitsAndSpendingAgainstTheMinuteOnly() throws IOException {
        byte[] token = accounts.invite("farm", new Limits(2, 3, false));
        accounts.charge(token, Request.Kind.PREPARE, model("m"), true);
        accounts.charge(token, Request.Kind.DIAGNOSE, model("m"), true);
        assertRefused(token, Request.Kind.DIAGNOSE, ErrorCode.TOO_FAST);
        now = now.plusSeconds(60);
        accounts.charge(token, Request.Kind.STREAM, model("m"), true);
        assertRefused(token, Request.Kind.PREPARE, ErrorCode.QUOTA);
        accounts.charge(token, Request.Kind.SPEND, model("m"), true);
        assertRefused(token, Request.Kind.SPEND, ErrorCode.TOO_FAST);
        now = now.plusSeconds(600);
        accounts.charge(token, Request.Kind.DIAGNOSE, model("other"), true);

        List<Accounts.UsageEntry> log = new ArrayList<>();
        accounts.usage(Instant.EPOCH, log::add);
        assertThat(log)
                .hasSize(5)
                .last()
                .extracting(
                        Accounts.UsageEntry::time,
                        Accounts.UsageEntry::account,
                        Accounts.UsageEntry::model,
                        Accounts.UsageEntry::crop)
                .containsExactly(now, "farm", "other", "bean");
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
        assertRefused(old, Request.Kind.SPEND, ErrorCode.REVOKED);

        assertThat(accounts.infoOf(accounts.invite(name, Limits.DEFAULT)).name())
                .isEqualTo(name);
        assertRefused(old, Request.Kind.DIAGNOSE, ErrorCode.WRONG_TOKEN);
        assertThat(tickets.spend(name, id)).isEmpty();
    }

    @Test
    void neitherATokenNorATicketIsOnTheDiskInTheClear() throws IOException {
        byte[] token = accounts.invite("the-farm", Limits.DEFAULT);
        tickets.keep("the-farm", id, TICKET);
        database.close();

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
        database.close();
        open();

        assertThat(tickets.spend("another", id)).isEmpty();
        assertThat(tickets.spend("farm", id)).contains(TICKET);
        assertThat(tickets.spend("farm", id)).isEmpty();
        now = now.plus(TicketFolder.LIFETIME);
        assertThat(tickets.spend("farm", late)).isEmpty();
        tickets.tidy();
        assertThat(database.<List<String>>transaction(
                        work -> work.query("SELECT id FROM tickets", row -> row.getString(1))))
                .isEmpty();
        assertThat(rollbacks).hasValue(0);
    }

    @ParameterizedTest(name = "{0}, with the old files {1}")
    @CsvSource({"database, replaced", "database, overwritten", "'', replaced", "'', overwritten"})
    void aRestoredBackupBringsNoSpentTicketBack(String part, String how) throws IOException {
        tickets.keep("farm", id, TICKET);
        database.close();
        Path backup = folder.resolveSibling("backup");
        copy(folder.resolve(part), backup);
        open();
        assertThat(tickets.spend("farm", id)).isPresent();
        database.close();

        if (how.equals("replaced")) {
            Files.move(folder.resolve(part), folder.resolveSibling("old"));
        }
        copy(backup, folder.resolve(part));
        open();

        assertThat(tickets.spend("farm", id)).isEmpty();
        assertThat(rollbacks).hasValue(1);
        tickets.keep("farm", id, TICKET);
        database.close();
        open();
        assertThat(tickets.spend("farm", id)).as("a ticket made since").isPresent();
    }

    @Test
    void pastItsSpaceAnAccountsOldestTicketsMakeWay() throws IOException {
        tickets.keep("another", id, new byte[3000]);
        List<UUID> ids = Stream.generate(UUID::randomUUID).limit(5).toList();
        for (UUID each : ids) {
            now = now.plusSeconds(1);
            tickets.keep("farm", each, new byte[3000]);
        }

        assertThat(tickets.idsOf("farm")).containsExactlyInAnyOrderElementsOf(ids.subList(2, 5));
        assertThat(tickets.idsOf("another")).containsExactly(id);
    }

    @Test
    void aRollbackVoidsTicketsWithoutDeletingThemAndTidyingDoes() throws IOException {
        database.transaction(work -> work.update("""
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 450)
      INSERT INTO tickets SELECT 'another', i, ?, x'00' FROM n""", now.plusSeconds(60).toEpochMilli()));
        tickets.keep("farm", id, TICKET);
        database.transaction(work -> work.update("UPDATE server SET spends = 0"));

        assertThat(tickets.spend("farm", id)).isEmpty();
        assertThat(storedTickets()).isEqualTo(451);

        UUID fresh = UUID.randomUUID();
        tickets.keep("farm", fresh, TICKET);
        for (int turn = 0; turn < 5; turn++) {
            tickets.tidy();
        }
        assertThat(storedTickets()).isOne();
        assertThat(tickets.spend("farm", fresh)).contains(TICKET);
    }

    @Test
    void afterTheDatabaseWasBusyAnAbortedTransactionStillLeavesNothing() throws Exception {
        byte[] token = accounts.invite("farm", Limits.DEFAULT);
        try (var rival = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("database/server.sqlite"))) {
            new Statements(rival).update("BEGIN IMMEDIATE");
            assertThatIOException().isThrownBy(() -> accounts.infoOf(token)).withMessageContaining("BUSY");
        }

        assertThatIOException()
                .isThrownBy(() -> database.transaction(work -> {
                    work.update("DELETE FROM accounts");
                    throw new IOException("aborted");
                }));

        assertThat(accounts.all()).hasSize(1);
    }

    @Test
    void aDatabaseOfFormatOneOpensWhole() throws Exception {
        Path old = Files.createDirectories(folder.resolveSibling("old").resolve("database"));
        String url = "jdbc:sqlite:" + old.resolve("server.sqlite");
        Flyway.configure()
                .dataSource(url, null, null)
                .locations("classpath:leafveil/server/migrations")
                .target("1")
                .load()
                .migrate();
        try (var connection = DriverManager.getConnection(url)) {
            var work = new Statements(connection);
            work.update(
                    "INSERT INTO accounts (name, token_hash, created, per_minute, per_day) VALUES ('farm', ?, 1, 2, 3)",
                    (Object) Sha256.of(TICKET));
            work.update("INSERT INTO usage VALUES (5, 6, 'farm', 'tomato-sphynx', 'diagnose')");
        }

        try (ServerDatabase migrated = DataFolder.create(old.getParent()).openDatabase(null)) {
            var stored = new Accounts(migrated, () -> now);
            List<Accounts.UsageEntry> log = new ArrayList<>();
            stored.usage(Instant.EPOCH, log::add);

            assertThat(stored.infoOf(TICKET).limits()).isEqualTo(new Limits(2, 3, false));
            assertThat(log)
                    .containsExactly(new Accounts.UsageEntry(
                            6, Instant.ofEpochMilli(5), "farm", "tomato-sphynx", "", "diagnose"));
        }
    }

    @Test
    void aKeyThatTheInvitesDoNotNameIsRefused() throws IOException {
        DataFolder replica = DataFolder.create(folder.resolveSibling("replica"));
        assertThatIOException()
                .isThrownBy(() -> replica.tlsIdentity(database, false))
                .withMessageContaining("copy key.pem");

        byte[] pin = replica.tlsIdentity(database, true).pin();
        assertThat(replica.tlsIdentity(database, false).pin()).isEqualTo(pin);
        assertThatIOException()
                .isThrownBy(() -> DataFolder.create(folder).tlsIdentity(database, false))
                .withMessageContaining("another key");
    }

    @Test
    void aDatabaseOfANewerLeafveilIsRefused() throws IOException {
        database.transaction(
                work -> work.update(
                        "INSERT INTO flyway_schema_history SELECT 99, '99', description, type, script, checksum, installed_by, installed_on, 0, success FROM flyway_schema_history LIMIT 1"));

        assertThatIOException()
                .isThrownBy(() -> DataFolder.create(folder).openDatabase(null))
                .withMessageContaining("newer Leafveil");
    }

    private int storedTickets() throws IOException {
        return database.<List<Integer>>transaction(
                        work -> work.query("SELECT COUNT(*) FROM tickets", row -> row.getInt(1)))
                .getFirst();
    }

    private void open() throws IOException {
        DataFolder data = DataFolder.create(folder);
        database = data.openDatabase(null);
        accounts = new Accounts(database, () -> now);
        tickets = new TicketTable(
                database,
                new TicketCipher(data.tlsIdentity(database, false).key()),
                new RollbackDetector(data.rollbackDetector()),
                () -> now,
                () -> SPACE,
                rollbacks::incrementAndGet);
    }

    private static ModelMetadata model(String name) {
        return new ModelMetadata(name, "bean", "plain", "none", List.of("rust"));
    }

    private void assertRefused(byte[] token, Request.Kind kind, ErrorCode code) {
        assertThatThrownBy(() -> accounts.charge(token, kind, model("m"), true))
                .isInstanceOfSatisfying(
                        ServerException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(code));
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

    @Test
    void afterAFailedCheckEvenAPassingOneIsRefused() throws IOException {
        byte[] token = accounts.invite("farm", Limits.DEFAULT);
        tickets.keep("farm", id, TICKET);

        assertThat(List.of(
                        accounts.recordCheck("farm", true),
                        accounts.recordCheck("farm", false),
                        accounts.recordCheck("farm", true)))
                .containsExactly(true, true, false);
        assertRefused(token, Request.Kind.SPEND, ErrorCode.SUSPENDED);

        accounts.resume("farm");
        assertThat(accounts.recordCheck("farm", true)).isTrue();
        assertThat(tickets.idsOf("farm")).isEmpty();
    }
}
