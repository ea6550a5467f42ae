package leafveil.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.ticket.TicketFolder;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Axis;
import leafveil.models.plan.Padding;
import leafveil.models.plan.Release;
import leafveil.models.plan.Shape;
import leafveil.models.weights.Model;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TicketTest {
    private static final Axis AXIS = new Axis(6, 3, 1, 1, 1, Padding.ZERO);

    private final Model model = modelOf(1);
    private final int[] input = RandomModels.input(model, new Random(1));
    private final UUID id = UUID.randomUUID();
    private Path folder;
    private TicketFolder serverHalves;

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        folder = temporary.resolve("tickets");
        serverHalves = new TicketFolder(folder);
    }

    @Test
    void aStoredTicketIsSpentOnAnotherConnectionWithTheOnlinePhaseAlone() throws IOException {
        byte[] stored = prepare();
        try (var parties = serving(model, Release.EXPLAIN)) {
            var tap = new Tap(parties.channel());
            var client = new DelphiClient(tap);
            ClientTicket ticket = read(client, stored);

            assertThat(client.spend(id, ticket, input)).isEqualTo(model.answer(input, Release.EXPLAIN));
            assertThat((long) stored.length).isEqualTo(client.ticketBytes() + Prg.SEED_BYTES);
            assertThat(tap.messages.subList(1, tap.messages.size()))
                    .map(Tap.Message::step)
                    .containsOnly(Step.REQUEST, Step.APPLY_WEIGHTS, Step.EVALUATE);

            int before = tap.messages.size();
            assertThatThrownBy(() -> client.spend(id, ticket, input)).hasMessageContaining("only once");
            assertThat(tap.messages).hasSize(before);
            assertRefusedUnseen(client, tap, read(client, stored));
        }
    }

    @Test
    void aTicketIsBoundToTheWeightsAndThePolicy() throws IOException {
        for (ServedModel other : List.of(
                new ServedModel(model.withScoreRaised(0, 1), Release.EXPLAIN),
                new ServedModel(model, Release.SCORES))) {
            prepare();
            try (var parties = Parties.serving(other, serverHalves, UnaryOperator.identity())) {
                var tap = new Tap(parties.channel());
                assertRefusedUnseen(new DelphiClient(tap), tap, new ClientTicket(Seed.fresh()));
            }
        }
    }

    @Test
    void ofFiftyRacersExactlyOneGetsATicket() throws Exception {
        serverHalves.keep(id, new byte[100_000]);
        var start = new CyclicBarrier(50);
        Callable<Boolean> racer = () -> {
            start.await();
            return new TicketFolder(folder).spend(id).isPresent();
        };

        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            assertThat(threads.invokeAll(Collections.nCopies(50, racer)))
                    .map(Future::resultNow)
                    .containsOnlyOnce(true);
        }
    }

    @Test
    void aDamagedOrExpiredTicketIsDropped() throws IOException {
        serverHalves.keep(id, new byte[20]);
        byte[] whole = Files.readAllBytes(onlyFile());
        serverHalves.clear();
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 0x40;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                serverHalves.keep(id, new byte[20]);
                Files.write(onlyFile(), damaged);
                assertThat(serverHalves.spend(id)).isEmpty();
                assertThat(folder).isEmptyDirectory();
            }
        }

        serverHalves.keep(id, new byte[20]);
        Files.setLastModifiedTime(onlyFile(), FileTime.from(Instant.now().minus(Duration.ofDays(31))));
        assertThat(serverHalves.ids()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyItsOwnerCanReadATicket() throws IOException {
        prepare();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(onlyFile())))
                .isEqualTo("rw-------");
    }

    @Test
    void aCopyFromABackupIsNoTicket() throws IOException {
        serverHalves.keep(id, new byte[20]);
        Path file = onlyFile();
        Path backup = Files.copy(file, folder.resolveSibling("backup"), StandardCopyOption.COPY_ATTRIBUTES);
        assertThat(serverHalves.spend(id)).isPresent();

        Files.move(backup, file);

        assertThat(serverHalves.spend(id)).isEmpty();
    }

    private Path onlyFile() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.findFirst().orElseThrow();
        }
    }

    private void assertRefusedUnseen(DelphiClient client, Tap tap, ClientTicket ticket) throws IOException {
        int before = tap.messages.size();
        assertThatThrownBy(() -> client.spend(id, ticket, input)).hasMessageContaining("no longer knows");
        assertThat(tap.messages.subList(before, tap.messages.size()))
                .map(Tap.Message::step)
                .containsOnly(Step.REQUEST);
        assertThat(client.classify(input).best())
                .isEqualTo(model.answer(input, Release.LABEL).best());
    }

    private byte[] prepare() throws IOException {
        try (var parties = serving(model, Release.EXPLAIN)) {
            var bytes = new ByteArrayOutputStream();
            new DelphiClient(parties.channel()).prepare(id).moveTo(new DataOutputStream(bytes));
            return bytes.toByteArray();
        }
    }

    private Parties serving(Model served, Release release) throws IOException {
        return Parties.serving(new ServedModel(served, release), serverHalves, UnaryOperator.identity());
    }

    private static ClientTicket read(DelphiClient client, byte[] stored) throws IOException {
        return client.readTicket(new DataInputStream(new ByteArrayInputStream(stored)));
    }

    private static Model modelOf(int seed) {
        return RandomModels.of(new Random(seed), new Shape(2, 6, 6), AXIS, AXIS, 4);
    }
}
