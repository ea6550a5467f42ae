package leafveil.models;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Replaces a file whole or not at all. As it holds weights, only its owner may read the new file. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Refuses a place that cannot be written, before long work is spent on what would go there. */
    public static void requireWritable(Path file) throws IOException {
        Path folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
        if (Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException("cannot write to " + file + "; name a file in a folder that you can write to");
        }
    }

    public static void write(Path file, byte[] contents) throws IOException {
        Path partial = Files.createTempFile(file.toAbsolutePath().getParent(), ".leafveil", ".partial");
        try {
            Files.write(partial, contents, WRITE, SYNC);
            Files.move(partial, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
