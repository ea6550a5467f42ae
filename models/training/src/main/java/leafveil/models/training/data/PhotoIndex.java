package leafveil.models.training.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import leafveil.images.folders.ClassLayout;
import leafveil.images.folders.PhotoFiles;
import leafveil.images.folders.Split;
import leafveil.io.Progress;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.labels.Labels;

/**
 * The files of a set of photos, each with its part and class.
 *
 * @param classes sorted, and last {@link ModelMetadata#OTHER}
 */
record PhotoIndex(List<String> classes, List<Entry> entries) {
    private static final int HELD_OUT_ONE_IN = 10;

    /** The label of a test photo, which is only compared with the others. */
    private static final int UNUSED = -1;

    record Entry(Path file, Split split, int label) {}

    static PhotoIndex of(PhotoFolder photos, Progress progress) throws IOException {
        Map<Split, Path> parts = Split.in(photos.folder());
        Path train = Objects.requireNonNull(parts.get(Split.TRAINING));
        Path val = parts.get(Split.VALIDATION);
        Map<String, List<Path>> training = byClass(train, photos.labels(), progress);
        Map<String, List<Path>> validation = val == null ? Map.of() : byClass(val, photos.labels(), progress);
        if (training.size() < 2) {
            throw new IOException(train + " needs a folder of photos for each class, and at least two classes");
        }
        if (training.containsKey(ModelMetadata.OTHER)) {
            throw new IOException("the class name " + ModelMetadata.OTHER + " is taken; pass such photos with --other");
        }
        for (String name : validation.keySet()) {
            if (!training.containsKey(name)) {
                throw new IOException(val + " has the class '" + name + "', which " + train + " lacks");
            }
        }
        var index = new PhotoIndex(new ArrayList<>(), new ArrayList<>());
        training.forEach((name, files) -> {
            // A run of names, not a random pick: shots of one leaf tend to follow each other.
            int kept = files.size() - (val == null ? Math.ceilDiv(files.size(), HELD_OUT_ONE_IN) : 0);
            int label = index.classes.size();
            index.classes.add(name);
            index.add(files.subList(0, kept), Split.TRAINING, label);
            index.add(validation.getOrDefault(name, files.subList(kept, files.size())), Split.VALIDATION, label);
        });
        for (Path other : photos.others()) {
            List<Path> files = Split.TRAINING.photosIn(other);
            List<Path> heldOut = Split.VALIDATION.photosIn(other);
            // Its classes are not known here, so a run of names might be all of one.
            for (int i = 0; i < files.size(); i++) {
                boolean held = heldOut.isEmpty() && (i + 1) % HELD_OUT_ONE_IN == 0;
                index.entries.add(new Entry(files.get(i), held ? Split.VALIDATION : Split.TRAINING, training.size()));
            }
            index.add(heldOut, Split.VALIDATION, training.size());
        }
        index.classes.add(ModelMetadata.OTHER);
        Path test = parts.get(Split.TEST);
        index.add(test == null ? List.of() : PhotoFiles.under(test), Split.TEST, UNUSED);
        return index;
    }

    private void add(List<Path> files, Split split, int label) {
        files.forEach(file -> entries.add(new Entry(file, split, label)));
    }

    private static Map<String, List<Path>> byClass(Path part, Labels labels, Progress progress) throws IOException {
        Map<String, List<Path>> files = new TreeMap<>();
        ClassLayout layout = ClassLayout.of(part);
        layout.leftOut().forEach(progress::note);
        for (var group : layout.photos().entrySet()) {
            files.computeIfAbsent(labels.of(group.getKey()), _ -> new ArrayList<>())
                    .addAll(group.getValue());
        }
        return files;
    }
}
