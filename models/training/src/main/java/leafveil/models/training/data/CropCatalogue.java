package leafveil.models.training.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import leafveil.images.Split;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Taxonomy;

/**
 * The files of some {@link PhotoSets}, each with its part and class.
 *
 * @param classes sorted as {@code CROP/LABEL}, and then the unknown plant and {@link Identity#OTHER}
 */
record CropCatalogue(List<String> classes, Map<String, String> notes, List<Entry> entries) {
    /** The set of the photos that are of none of the crops. */
    static final int NO_SET = -1;

    /** {@code set} is the index of the folder that the user named. A test photo has no label. */
    record Entry(Path file, Split split, String label, int set) {}

    static CropCatalogue of(PhotoSets photos) throws IOException {
        Map<String, String> notes = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (int set = 0; set < photos.folders().size(); set++) {
            Path folder = photos.folders().get(set);
            Map<String, Path> crops = Split.cropsIn(folder);
            if (crops.isEmpty()) {
                String crop = Objects.requireNonNullElse(photos.crop(), Photos.nameOf(folder));
                addCrop(crop, new Photos(folder, List.of(), photos.labels()), set, entries, notes);
            } else if (photos.crop() != null) {
                throw new IOException(folder + " holds several crops, so --crop cannot name them");
            }
            for (var crop : crops.entrySet()) {
                addCrop(
                        crop.getKey(),
                        new Photos(crop.getValue(), List.of(), photos.labels().ofCrop(crop.getKey())),
                        set,
                        entries,
                        notes);
            }
        }
        Stream<String> named = entries.stream()
                .filter(entry -> entry.split != Split.TEST)
                .map(Entry::label)
                .distinct()
                .sorted();
        List<String> classes = Stream.concat(named, Stream.of(Taxonomy.UNKNOWN_PLANT, Identity.OTHER))
                .toList();
        addUnlabelled(photos.otherPlants(), Taxonomy.UNKNOWN_PLANT, entries);
        addUnlabelled(photos.backgrounds(), Identity.OTHER, entries);
        return new CropCatalogue(classes, notes, entries);
    }

    private static void addCrop(String crop, Photos photos, int set, List<Entry> entries, Map<String, String> notes)
            throws IOException {
        Catalogue catalogue = Catalogue.of(photos);
        if (crop.contains("/")
                || crop.equals(Taxonomy.UNKNOWN)
                || catalogue.classes().contains(Taxonomy.UNKNOWN)) {
            throw new IOException("a crop's name cannot have a slash, and no crop or class can be called '?'");
        }
        UnaryOperator<String> qualified = label -> new Taxonomy.Taxon(crop, label).qualifiedName();
        for (Catalogue.Entry entry : catalogue.entries()) {
            String label = entry.split() == Split.TEST
                    ? ""
                    : qualified.apply(catalogue.classes().get(entry.label()));
            entries.add(new Entry(entry.file(), entry.split(), label, set));
        }
        photos.labels().notesOn(catalogue.classes()).forEach((label, note) -> notes.put(qualified.apply(label), note));
    }

    private static void addUnlabelled(List<Path> folders, String label, List<Entry> entries) throws IOException {
        for (Path folder : folders) {
            Split.TRAINING
                    .photosIn(folder)
                    .forEach(file -> entries.add(new Entry(file, Split.TRAINING, label, NO_SET)));
        }
    }
}
