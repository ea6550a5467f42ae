package leafveil.protocol.api.ticket;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import leafveil.io.PrivateFolder;
import leafveil.io.Sha256;
import leafveil.protocol.api.session.Endpoint;

/** A client's tickets for one server, in a folder for each model spec and back end. */
public final class TicketStock {
    private static final int NAME_BYTES = 16;

    private final Path root;
    private final byte[] server;

    private TicketStock(Path root, byte[] server) {
        this.root = root;
        this.server = server;
    }

    /** The embedded server has a new key at each start, so its stock is not tied to one. */
    public static TicketStock embedded(Path root) {
        return new TicketStock(root, new byte[0]);
    }

    public static TicketStock of(Path root, Endpoint server) {
        return new TicketStock(root, Sha256.of(server.pin(), server.token()));
    }

    /** {@code variant} tells apart the kinds of ticket that one model can have. */
    public TicketFolder folderFor(byte[] encodedSpec, String variant) {
        String name = HexFormat.of().formatHex(Sha256.of(server, encodedSpec), 0, NAME_BYTES);
        return new TicketFolder(root.resolve(name + "-" + variant));
    }

    public long freeBytes() throws IOException {
        // Counting deletes the tickets that have expired, also those of models that are gone.
        bytesIn(root);
        return Files.getFileStore(PrivateFolder.create(root)).getUsableSpace();
    }

    /** What the tickets of all servers take on disk. */
    public static long bytesIn(Path root) throws IOException {
        long bytes = 0;
        for (TicketFolder folder : foldersIn(root)) {
            bytes += folder.bytes();
        }
        return bytes;
    }

    public static void deleteAllIn(Path root) throws IOException {
        for (TicketFolder folder : foldersIn(root)) {
            folder.clear();
        }
    }

    private static List<TicketFolder> foldersIn(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(root)) {
            return folders.map(TicketFolder::new).toList();
        }
    }
}
