package leafveil.common.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import leafveil.images.folders.ClassLayout;
import leafveil.images.folders.PhotoFiles;
import leafveil.images.folders.Split;
import leafveil.models.spec.Health;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Taxonomy;
import leafveil.models.spec.labels.Labels;

/** Photos whose classes are known from their folders: one crop's class folders, or a folder of those for each crop. */
public final class LabelledFolder {
    private static final Taxonomy.Taxon FOREIGN = Taxonomy.Taxon.parse(ModelMetadata.OTHER);

    private final Taxonomy taxonomy;
    /** Empty for several crops, whose classes are then named {@code CROP/LABEL}. */
    private final String crop;

    private final Map<Path, Taxonomy.Taxon> truths = new LinkedHashMap<>();
    private final List<String> leftOut = new ArrayList<>();

    private LabelledFolder(Taxonomy taxonomy, String crop) {
        this.taxonomy = taxonomy;
        this.crop = taxonomy.crops().size() == 1 ? taxonomy.crops().getFirst() : crop;
    }

    /**
     * Reads the classes of all photos in a folder.
     *
     * @param namedCrop the crop of a folder that has only one; where the model lacks it, the folder's names must tell
     * @param split the part to take of each crop's folder, where those are split
     */
    public static LabelledFolder of(Path folder, ModelMetadata model, Labels labels, String namedCrop, Split split)
            throws IOException {
        var taxonomy = new Taxonomy(model);
        List<String> names = PhotoFiles.foldersIn(folder);
        boolean splitCrops = !Split.cropsIn(folder).isEmpty();
        if (!splitCrops
                && (names.isEmpty()
                        || !taxonomy.isOpenSet()
                        || !taxonomy.crops().containsAll(names))) {
            Path part = split.folderIn(folder).orElse(folder);
            var one = new LabelledFolder(taxonomy, cropOf(part, taxonomy, namedCrop));
            one.addCrop(one.crop, part, labels);
            return one;
        }
        var several = new LabelledFolder(taxonomy, "");
        for (String name : names) {
            Path part = splitCrops ? split.folderIn(folder.resolve(name)).orElse(null) : folder.resolve(name);
            if (part != null && taxonomy.crops().contains(name)) {
                several.addCrop(name, part, labels.ofCrop(name));
            } else if (part != null) {
                several.addForeign(PhotoFiles.under(part));
            }
        }
        if (several.truths.isEmpty()) {
            throw new IOException(
                    "no crop in " + folder + " has photos for " + split.name().toLowerCase(Locale.ROOT));
        }
        return several;
    }

    /** Photos of which none is of the model's crops. */
    public static LabelledFolder foreign(Path folder, ModelMetadata model, Split split) throws IOException {
        var foreign = new LabelledFolder(new Taxonomy(model), "");
        foreign.addForeign(
                required(folder, Split.cropsIn(folder).isEmpty() ? PhotoFiles.under(folder) : split.photosIn(folder)));
        return foreign;
    }

    public Map<Path, Taxonomy.Taxon> truths() {
        return Collections.unmodifiableMap(truths);
    }

    /** What a report calls the truths and the guesses. */
    public List<String> classes() {
        return crop.isEmpty()
                ? Stream.concat(
                                taxonomy.taxa().stream()
                                        .filter(Taxonomy.Taxon::isNamed)
                                        .map(Taxonomy.Taxon::qualifiedName),
                                Stream.of(ModelMetadata.OTHER))
                        .toList()
                : taxonomy.narrowedTo(crop).classes();
    }

    /** Says why each photo that has no one class was left out. */
    public List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    Health healthOf(Taxonomy.Taxon taxon) {
        return taxonomy.healthOf(taxon);
    }

    String classOf(Taxonomy.Taxon taxon) {
        if (crop.isEmpty() && taxon.isNamed()) {
            return taxon.qualifiedName();
        }
        return taxon.crop().equals(crop) ? taxon.label() : ModelMetadata.OTHER;
    }

    /** The named crop, else the nearest one in the folder's path, else the only one that has all its classes. */
    private static String cropOf(Path folder, Taxonomy taxonomy, String namedCrop) throws IOException {
        List<String> hints = new ArrayList<>();
        folder.toAbsolutePath()
                .normalize()
                .forEach(name -> hints.addFirst(name.toString().toLowerCase(Locale.ROOT)));
        hints.addFirst(namedCrop);
        Set<String> names = ClassLayout.of(folder).photos().keySet();
        List<String> fitting = taxonomy.crops().stream()
                .filter(each -> taxonomy.crops().size() == 1
                        || names.stream()
                                .allMatch(name ->
                                        matches(name, taxonomy.narrowedTo(each)).size() == 1))
                .toList();
        return Stream.concat(
                        hints.stream().filter(taxonomy.crops()::contains),
                        fitting.size() == 1 ? fitting.stream() : Stream.empty())
                .findFirst()
                .orElseThrow(() -> new IOException("the names in " + folder + " do not tell its crop; choose one of "
                        + String.join(", ", taxonomy.crops())));
    }

    private void addForeign(List<Path> photos) throws IOException {
        if (!classes().contains(ModelMetadata.OTHER)) {
            throw new IOException("photos of other crops need a model with the class " + ModelMetadata.OTHER);
        }
        photos.forEach(photo -> truths.put(photo, FOREIGN));
    }

    private void addCrop(String name, Path folder, Labels labels) throws IOException {
        ModelMetadata model = taxonomy.narrowedTo(name);
        for (String label : labels.all()) {
            classNamed(label, model);
        }
        ClassLayout layout = ClassLayout.of(folder);
        if (!layout.loose().isEmpty()) {
            throw new IOException(layout.loose().getFirst()
                    + " is not in a class folder; put each photo in a folder named after its class");
        }
        required(folder, layout.photos().values().stream().flatMap(List::stream).toList());
        leftOut.addAll(layout.leftOut());
        for (var group : layout.photos().entrySet()) {
            String label = group.getValue().isEmpty()
                    ? ModelMetadata.OTHER
                    : classNamed(labels.find(group.getKey()).orElse(group.getKey()), model);
            group.getValue()
                    .forEach(photo -> truths.put(
                            photo, label.equals(ModelMetadata.OTHER) ? FOREIGN : new Taxonomy.Taxon(name, label)));
        }
    }

    private static List<Path> required(Path folder, List<Path> photos) throws IOException {
        if (photos.isEmpty()) {
            throw new IOException(folder + " holds no photos");
        }
        return photos;
    }

    private static String classNamed(String name, ModelMetadata model) throws IOException {
        List<String> alike = matches(name, model);
        if (alike.size() != 1) {
            throw new IOException(
                    "the model has no class '" + name + "'; its classes are " + String.join(", ", model.classes()));
        }
        return alike.getFirst();
    }

    /** {@code Early blight} and {@code Tomato___Early_blight} both name {@code early-blight}. */
    private static List<String> matches(String name, ModelMetadata model) {
        return model.classes().contains(name)
                ? List.of(name)
                : model.classes().stream()
                        .filter(label -> letters(name).equals(letters(label))
                                || letters(name).equals(letters(model.crop() + label)))
                        .toList();
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }
}
