package leafveil.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import leafveil.inference.ticket.TicketFolder;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Endpoint;
import leafveil.models.PrivateFolder;
import leafveil.models.Sha256;
import leafveil.models.plan.Terms;

/** The tickets that were made ahead with one server, in a folder for each of its terms and each back end. */
public final class TicketStock {
    private static final int NAME_BYTES = 16;

    private final Path root;
    private final byte[] server;

    private TicketStock(Path root, byte[] server) {
        this.root = root;
        this.server = server;
    }

    /** The embedded server has a new key at each start, and is the same server all the same. */
    public static TicketStock embedded(Home home) {
        return new TicketStock(home.tickets(), new byte[0]);
    }

    public static TicketStock of(Home home, Endpoint server) {
        return new TicketStock(home.tickets(), Sha256.of(server.pin(), server.token()));
    }

    TicketFolder folderFor(Terms terms, Backend backend) {
        String name = HexFormat.of().formatHex(Sha256.of(server, terms.encode()), 0, NAME_BYTES);
        return new TicketFolder(root.resolve(name + "-" + backend));
    }

    /** Refuses to fill the disk, which would leave no room for results. */
    void requireRoom(long bytes) throws IOException {
        // Counting deletes the tickets that have expired, also those of models that are gone.
        bytesIn(root);
        long free = Files.getFileStore(PrivateFolder.create(root)).getUsableSpace();
        if (free - bytes < 100_000_000) {
            throw new IOException("the disk is too full: this needs %s and 100 MB to spare, and %s is free"
                    .formatted(Wording.size(bytes), Wording.size(free)));
        }
    }

    /** What the tickets of all servers take on disk. */
    public static long bytesIn(Home home) throws IOException {
        return bytesIn(home.tickets());
    }

    private static long bytesIn(Path root) throws IOException {
        long bytes = 0;
        for (TicketFolder folder : foldersIn(root)) {
            bytes += folder.bytes();
        }
        return bytes;
    }

    public static void deleteAllIn(Home home) throws IOException {
        for (TicketFolder folder : foldersIn(home.tickets())) {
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
