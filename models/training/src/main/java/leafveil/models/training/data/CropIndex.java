package leafveil.models.training.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import leafveil.images.folders.Split;
import leafveil.io.Progress;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Taxonomy;
import leafveil.models.spec.Urgency;

/**
 * The files of some {@link PhotoSets}, each with its part and class.
 *
 * @param classes sorted as {@code CROP/LABEL}, and then the unknown plant and {@link ModelMetadata#OTHER}
 */
record CropIndex(
        List<String> classes,
        Map<String, String> notes,
        Set<String> healthy,
        Map<String, Urgency> urgency,
        List<Entry> entries) {
    /** The set of the photos that are of none of the crops. */
    static final int NO_SET = -1;

    /** {@code set} is the index of the folder that the user named. A test photo has no label. */
    record Entry(Path file, Split split, String label, int set) {}

    static CropIndex of(PhotoSets photos, Progress progress) throws IOException {
        var all =
                new CropIndex(new ArrayList<>(), new HashMap<>(), new HashSet<>(), new HashMap<>(), new ArrayList<>());
        Set<String> labelsInUse = new HashSet<>();
        for (int set = 0; set < photos.folders().size(); set++) {
            Path folder = photos.folders().get(set);
            Map<String, Path> crops = Split.cropsIn(folder);
            if (crops.isEmpty()) {
                String crop = Objects.requireNonNullElse(photos.crop(), PhotoFolder.nameOf(folder));
                labelsInUse.addAll(
                        all.addCrop(crop, new PhotoFolder(folder, List.of(), photos.labels()), set, progress));
            } else if (photos.crop() != null) {
                throw new IOException(folder + " holds several crops, so --crop cannot name them");
            }
            for (var crop : crops.entrySet()) {
                all.addCrop(
                        crop.getKey(),
                        new PhotoFolder(
                                crop.getValue(), List.of(), photos.labels().ofCrop(crop.getKey())),
                        set,
                        progress);
            }
        }
        all.entries.stream()
                .filter(entry -> entry.split != Split.TEST)
                .map(Entry::label)
                .distinct()
                .sorted()
                .forEach(all.classes::add);
        labelsInUse.addAll(all.classes);
        photos.labels().requireAllAmong(labelsInUse);
        all.classes.addAll(List.of(Taxonomy.UNKNOWN_PLANT, ModelMetadata.OTHER));
        all.addUnlabelled(photos.otherPlants(), Taxonomy.UNKNOWN_PLANT);
        all.addUnlabelled(photos.backgrounds(), ModelMetadata.OTHER);
        return all;
    }

    /** Returns the crop's labels. */
    private List<String> addCrop(String crop, PhotoFolder photos, int set, Progress progress) throws IOException {
        PhotoIndex index = PhotoIndex.of(photos, progress);
        if (crop.contains("/")
                || crop.equals(Taxonomy.UNKNOWN)
                || index.classes().contains(Taxonomy.UNKNOWN)) {
            throw new IOException("a crop's name cannot have a slash, and no crop or class can be called '?'");
        }
        UnaryOperator<String> qualified = label -> new Taxonomy.Taxon(crop, label).qualifiedName();
        for (PhotoIndex.Entry entry : index.entries()) {
            String label = entry.split() == Split.TEST
                    ? ""
                    : qualified.apply(index.classes().get(entry.label()));
            entries.add(new Entry(entry.file(), entry.split(), label, set));
        }
        photos.labels().notesOn(index.classes()).forEach((label, note) -> notes.put(qualified.apply(label), note));
        photos.labels().healthyAmong(index.classes()).forEach(label -> healthy.add(qualified.apply(label)));
        photos.labels()
                .urgencyOf(index.classes())
                .forEach((label, level) -> urgency.put(qualified.apply(label), level));
        return index.classes();
    }

    private void addUnlabelled(List<Path> folders, String label) throws IOException {
        for (Path folder : folders) {
            Split.TRAINING
                    .photosIn(folder)
                    .forEach(file -> entries.add(new Entry(file, Split.TRAINING, label, NO_SET)));
        }
    }
}
