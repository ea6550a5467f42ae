package leafveil.server.company;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import leafveil.io.FileStamp;
import leafveil.io.PrivateFolder;

/**
 * Detects a database that was restored from a backup, which would bring spent tickets back. It keeps the highest count
 * of spent tickets outside the database, as the name of an empty file with a {@link FileStamp}, so a restored copy of
 * this folder shows too. A file gets a byte as it is deleted, which shows in any hard link to it.
 */
final class RollbackDetector {
    private static final String EXTENSION = ".count";
    private static final Pattern NAME = Pattern.compile("\\d{1,18}\\.\\p{XDigit}+\\.count");

    private final Path folder;

    RollbackDetector(Path folder) throws IOException {
        this.folder = PrivateFolder.create(folder);
    }

    /** Whether every count file is a copy. */
    synchronized boolean wasRestored() throws IOException {
        return !files().isEmpty() && originals().isEmpty();
    }

    synchronized long count() throws IOException {
        return originals().stream().mapToLong(RollbackDetector::countOf).max().orElse(0);
    }

    /** Raises the count durably. It never goes down. */
    synchronized void advanceTo(long count) throws IOException {
        List<Path> originals = originals();
        if (originals.stream().noneMatch(file -> countOf(file) >= count)) {
            List<Path> before = files();
            FileStamp.write(folder, String.valueOf(count), EXTENSION, _ -> {});
            PrivateFolder.sync(folder);
            for (Path file : before) {
                if (countOf(file) < count) {
                    retire(file);
                }
            }
        }
    }

    private static void retire(Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            Files.delete(file);
            out.write(0);
        } catch (NoSuchFileException _) {
            // Another server on this folder was first.
        }
    }

    private List<Path> originals() throws IOException {
        List<Path> originals = new ArrayList<>();
        for (Path file : files()) {
            try {
                if (Files.size(file) == 0 && FileStamp.isOriginal(file)) {
                    originals.add(file);
                }
            } catch (NoSuchFileException _) {
                // Another server on this folder has just put a higher one in its place.
                return originals();
            }
        }
        return originals;
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(
                            file -> NAME.matcher(file.getFileName().toString()).matches())
                    .toList();
        }
    }

    private static long countOf(Path file) {
        return Long.parseLong(file.getFileName().toString().split("\\.", 2)[0]);
    }
}
