package leafveil.protocol.api.ticket;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TicketFolderTest {
    private final UUID id = UUID.randomUUID();
    private Path folder;
    private TicketFolder serverHalves;

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        folder = temporary.resolve("tickets");
        serverHalves = new TicketFolder(folder);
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
        serverHalves.keep(id, new byte[20]);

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

    @Test
    void aHardLinkFromABackupIsNoTicket() throws IOException {
        serverHalves.keep(id, new byte[20]);
        Path file = onlyFile();
        Path backup = Files.createLink(folder.resolveSibling("backup"), file);
        assertThat(serverHalves.spend(id)).isPresent();

        Files.createLink(file, backup);

        assertThat(serverHalves.ids()).isEmpty();
        assertThat(serverHalves.spend(id)).isEmpty();
    }

    private Path onlyFile() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.findFirst().orElseThrow();
        }
    }
}
