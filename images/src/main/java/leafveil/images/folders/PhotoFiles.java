package leafveil.images.folders;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import leafveil.images.decoding.FileKind;

/** Finds the photos in folders as people keep them. */
public final class PhotoFiles {
    static final int MAX_DEPTH = 64;

    private static final Pattern PHOTO_NAME =
            Pattern.compile("(?is).*\\.(jpe?g?|jfif|png|tiff?|webp|bmp|hei[cf]|hif|avif)");

    /** These start as a TIFF does. */
    private static final Pattern RAW_NAME = Pattern.compile("(?is).*\\.(dng|nef|nrw|arw|pef|srw|3fr|iiq)");

    /** What a search found, each list sorted. */
    public record Found(List<Path> photos, List<Path> passedOver) {}

    private PhotoFiles() {}

    /** The photos of {@link #search}. */
    public static List<Path> under(Path path) throws IOException {
        return search(path).photos;
    }

    /**
     * The path itself unless it is a folder, and otherwise the files below it that are not hidden. A photo is told by its
     * contents. What is only named like one, or cannot be opened, is listed with them, so that reading it says why.
     */
    public static Found search(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return new Found(List.of(path), List.of());
        }
        List<Path> found = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        Set<Path> entered = new HashSet<>();
        Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                boolean wanted = folder.equals(path) || !isHidden(folder);
                return wanted && entered.add(folder.toRealPath())
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (!isHidden(file)) {
                    (attributes.isDirectory() || isPhoto(file, attributes) ? found : others).add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (!(failure instanceof FileSystemLoopException) && (file.equals(path) || !isHidden(file))) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return new Found(
                found.stream().sorted().toList(), others.stream().sorted().toList());
    }

    private static boolean isPhoto(Path file, BasicFileAttributes attributes) {
        String name = file.getFileName().toString();
        try {
            return PHOTO_NAME.matcher(name).matches()
                    || (attributes.isRegularFile()
                            && !RAW_NAME.matcher(name).matches()
                            && FileKind.of(file).isReadable());
        } catch (IOException _) {
            return true;
        }
    }

    /** The names of the folders directly in a folder, sorted, without the hidden ones. */
    public static List<String> foldersIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> Files.isDirectory(entry) && !isHidden(entry))
                    .map(entry -> entry.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    private static boolean isHidden(Path path) {
        String name = path.getFileName().toString();
        return name.startsWith(".") || name.equals("__MACOSX");
    }
}
