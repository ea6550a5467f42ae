package leafveil.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Tells a file from any copy of it, such as one restored from a backup, by its birth time and its inode. Renaming keeps
 * the stamp. A snapshot of the whole disk does too.
 */
public final class FileStamp {
    private static final int BYTES = 8;

    private FileStamp() {}

    /** Writes a file whole or not at all, as {@code NAME.STAMP} and then the extension. */
    public static void write(Path folder, String name, String extension, AtomicFile.Contents contents)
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
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        String identity =
                new TreeMap<>(Files.readAttributes(file, unix ? "unix:creationTime,ino" : "creationTime")).toString();
        return HexFormat.of().formatHex(Sha256.of(identity.getBytes(UTF_8)), 0, BYTES);
    }
}
