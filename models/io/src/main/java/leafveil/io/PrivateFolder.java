package leafveil.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Folders that only their owner may enter. On Windows they inherit that from the user's profile. */
public final class PrivateFolder {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private PrivateFolder() {}

    /** Makes the folder if it is missing, and closes it to others if it is not. */
    public static Path create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return POSIX ? Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------")) : folder;
    }

    /** Makes the renames and deletions in a folder survive a power cut. Windows has no call for that. */
    public static void sync(Path folder) throws IOException {
        if (POSIX) {
            try (var channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
