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
import leafveil.models.FileStamp;
import leafveil.models.PrivateFolder;

/**
 * How many tickets the database had spent when this server last saw it, kept apart from the database. A database that
 * counts fewer has been rolled back. The count is the name of an empty, stamped file, so a restored copy of this
 * folder shows too. A file gets a byte as it is deleted, which shows in any hard link to it.
 */
final class Witness {
    private static final String EXTENSION = ".count";
    private static final Pattern NAME = Pattern.compile("\\d{1,18}\\.\\p{XDigit}+\\.count");

    private final Path folder;

    Witness(Path folder) throws IOException {
        this.folder = PrivateFolder.create(folder);
    }

    /** Whether all that is here are copies. */
    synchronized boolean wasRestored() throws IOException {
        return !files().isEmpty() && originals().isEmpty();
    }

    synchronized long count() throws IOException {
        return originals().stream().mapToLong(Witness::countOf).max().orElse(0);
    }

    /** Durably, and never downwards. */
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
