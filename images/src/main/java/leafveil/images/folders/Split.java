package leafveil.images.folders;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The training, validation and test splits of a data set, found by the usual names of their folders. */
public enum Split {
    TRAINING("train|training"),
    VALIDATION("val|valid|validation"),
    TEST("test|testing");

    private final Pattern names;

    Split(String names) {
        this.names = Pattern.compile("(?i)(" + names + ")([ _-]?(samples|set|data|images|photos))?");
    }

    /** The folder of each split that there is. A set that is not split is all for training. */
    public static Map<Split, Path> in(Path folder) throws IOException {
        Map<Split, Path> parts = new EnumMap<>(Split.class);
        for (String name : PhotoFiles.foldersIn(folder)) {
            for (Split split : values()) {
                Path rival = split.names.matcher(name).matches() ? parts.put(split, folder.resolve(name)) : null;
                if (rival != null) {
                    throw new IOException(rival + " and " + folder.resolve(name) + " name the same part; join them");
                }
            }
        }
        if (!parts.isEmpty() && !parts.containsKey(TRAINING)) {
            throw new IOException(
                    folder + " has " + parts.values().iterator().next().getFileName()
                            + " but no folder named train; put the class folders to learn from into one");
        }
        parts.putIfAbsent(TRAINING, folder);
        return parts;
    }

    /** The folder of each crop by its name, if every folder in this one is split. Otherwise it holds one crop, and this is empty. */
    public static SortedMap<String, Path> cropsIn(Path folder) throws IOException {
        SortedMap<String, Path> crops = new TreeMap<>();
        if (ClassLayout.isYolo(folder)) {
            return crops;
        }
        for (String name : PhotoFiles.foldersIn(folder)) {
            if (isPart(name)
                    || PhotoFiles.foldersIn(folder.resolve(name)).stream().noneMatch(Split::isPart)) {
                return new TreeMap<>();
            }
            crops.put(name, folder.resolve(name));
        }
        return crops;
    }

    /** This split's folder, if there is one. */
    public Optional<Path> folderIn(Path folder) throws IOException {
        return PhotoFiles.foldersIn(folder).stream()
                .filter(names.asMatchPredicate())
                .findFirst()
                .map(folder::resolve);
    }

    /** This split's photos, whatever their class, in one crop's folder or in a folder of crops. */
    public List<Path> photosIn(Path folder) throws IOException {
        Collection<Path> crops = cropsIn(folder).values();
        List<Path> photos = new ArrayList<>();
        for (Path crop : crops.isEmpty() ? List.of(folder) : crops) {
            Path part = in(crop).get(this);
            photos.addAll(part == null ? List.of() : PhotoFiles.under(part));
        }
        return photos;
    }

    private static boolean isPart(String name) {
        return Arrays.stream(values())
                .anyMatch(split -> split.names.matcher(name).matches());
    }
}
