package leafveil.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.function.IOConsumer;

/** Replaces a file whole or not at all. Only its owner may read the new file. */
public final class AtomicFile {
    private static final int BUFFER_BYTES = 1 << 18;

    private AtomicFile() {}

    /** Refuses a place that cannot be written, before long work is spent on what would go there. */
    public static void requireWritable(Path file) throws IOException {
        Path folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
        if (Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new IOException("cannot write to " + file + "; name a file in a folder that you can write to");
        }
    }

    public static void write(Path file, byte[] contents) throws IOException {
        write(file, out -> out.write(contents));
    }

    public static void write(Path file, IOConsumer<OutputStream> contents) throws IOException {
        requireWritable(file);
        Path partial = Files.createTempFile(file.toAbsolutePath().getParent(), ".leafveil", ".partial");
        try {
            try (var channel = FileChannel.open(partial, WRITE)) {
                var out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
                contents.accept(out);
                out.flush();
                channel.force(true);
            }
            Files.move(partial, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
