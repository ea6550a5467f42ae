package leafveil.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;

/**
 * Tells a file from any copy of it, such as one restored from a backup, by its birth time and its inode. Renaming keeps
 * the stamp. A snapshot of the whole disk does too.
 */
public final class FileStamp {
    private static final int BYTES = 8;

    private FileStamp() {}

    /** Writes a file whole or not at all, as {@code NAME.STAMP} and then the extension. */
    public static void write(Path folder, String name, String extension, IOConsumer<OutputStream> contents)
            throws IOException {
        Path unstamped = folder.resolve(UUID.randomUUID() + ".partial");
        AtomicFile.write(unstamped, contents);
        Files.move(unstamped, folder.resolve(name + "." + of(unstamped) + extension), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Whether this is the very file that {@link #write} made. */
    public static boolean isOriginal(Path file) throws IOException {
        return file.getFileName().toString().contains("." + of(file) + ".");
    }

    private static String of(Path file) throws IOException {

        String identity = new TreeMap<>(
                        Files.readAttributes(file, isUnix(file) ? "unix:creationTime,ino" : "creationTime"))
                .toString();
        return HexFormat.of().formatHex(Sha256.of(identity.getBytes(UTF_8)), 0, BYTES);
    }

    /** Whether no copy on this disk can get a file's stamp. Backups restore Windows's creation time, and some disks keep none. */
    public static boolean isDependableIn(Path folder) throws IOException {
        Path trial = Files.createTempFile(PrivateFolder.create(folder), "trial", ".partial");
        try {
            String before = of(trial);
            Files.setLastModifiedTime(trial, FileTime.from(Instant.now().plus(Duration.ofDays(1))));
            return isUnix(trial) && before.equals(of(trial));
        } finally {
            Files.deleteIfExists(trial);
        }
    }

    private static boolean isUnix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix");
    }
}
