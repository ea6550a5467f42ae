package leafveil.records.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import leafveil.images.folders.PhotoFiles;
import leafveil.io.Progress;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The photos whose label the user set or confirmed, in the folders that training reads. */
final class ClassFolders {
    /** At four bytes a letter, this is within every file system's limit. */
    private static final int MAX_LETTERS = 60;

    private static final Pattern UNFIT = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_-]+");
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

    private ClassFolders() {}

    static int write(Records records, RecordFilter filter, Path folder, ReportWords words, Progress progress)
            throws IOException {
        // A photo that was labelled otherwise in an earlier export would stand in two classes.
        if (Files.exists(folder) && !(Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder))) {
            throw new IOException(words.text("folderInUse", folder.toString()));
        }
        List<LeafRecord> confirmed = new ArrayList<>();
        records.forEach(filter, leaf -> {
            if (leaf.confirmed()) {
                confirmed.add(leaf);
            }
        });
        boolean existed = Files.exists(folder);
        Path partial = Files.createDirectories(folder.resolve(".partial"));
        try {
            int written = 0;
            for (int at = 0; at < confirmed.size(); at++) {
                written += copy(records, confirmed.get(at), partial) ? 1 : 0;
                progress.advanced("Writing photos", at + 1, confirmed.size());
            }
            if (written == 0) {
                throw new IOException(words.text("noneConfirmed"));
            }
            for (String crop : PhotoFiles.foldersIn(partial)) {
                Files.move(partial.resolve(crop), folder.resolve(crop), StandardCopyOption.ATOMIC_MOVE);
            }
            return written;
        } finally {
            PathUtils.deleteDirectory(partial);
            if (!existed && PathUtils.isEmptyDirectory(folder)) {
                Files.delete(folder);
            }
        }
    }

    private static boolean copy(Records records, LeafRecord leaf, Path folder) throws IOException {
        Optional<byte[]> jpeg = records.jpeg(leaf.id());
        if (jpeg.isPresent()) {
            Path into = Files.createDirectories(folder.resolve(fit(leaf.crop()), fit(leaf.label())));
            // Training holds out the last by name, which are then the latest.
            Files.write(into.resolve(String.format(Locale.ROOT, "%06d.jpg", leaf.id())), jpeg.get());
        }
        return jpeg.isPresent();
    }

    private static String fit(@Nullable String name) {
        String plain = UNFIT.matcher(Objects.requireNonNull(name)).replaceAll("-");
        String cut = plain.substring(
                0, plain.offsetByCodePoints(0, Math.min(MAX_LETTERS, plain.codePointCount(0, plain.length()))));
        return WINDOWS_DEVICE.matcher(cut).matches() ? cut + "-" : cut;
    }
}
