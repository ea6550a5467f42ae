package leafveil.models.training.data;

import java.nio.file.Path;
import java.util.List;
import leafveil.images.folders.Split;
import leafveil.io.Progress;

/** Finds held-out photos that were also trained on. */
final class Duplicates {
    private static final int NAMED = 5;

    record Seen(Path file, Split split, PerceptualHash hash) {}

    private Duplicates() {}

    static void warnOf(List<Seen> photos, Progress progress) {
        List<String> pairs = photos.parallelStream()
                .filter(photo -> photo.split != Split.TRAINING)
                .flatMap(later -> photos.stream()
                        .filter(earlier -> earlier.split.compareTo(later.split) < 0 && earlier.hash.matches(later.hash))
                        .limit(1)
                        .map(earlier -> later.file + " looks the same as " + earlier.file))
                .toList();
        if (!pairs.isEmpty()) {
            progress.note("Warning: duplicates across the splits make accuracy look better than it is. Found: "
                    + pairs.size());
            pairs.stream().limit(NAMED).forEach(progress::note);
        }
    }
}
