package leafveil.models.training.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import leafveil.images.PhotoFiles;

/** The parts that people divide a set of photos into, by the names that they give the folders. */
enum Split {
    TRAINING("train|training"),
    VALIDATION("val|valid|validation"),
    TEST("test|testing");

    private final Pattern names;

    Split(String names) {
        this.names = Pattern.compile("(?i)(" + names + ")([ _-]?(samples|set|data|images|photos))?");
    }

    /** The folder of each part that there is. A set that is not split is all for training. */
    static Map<Split, Path> in(Path folder) throws IOException {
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
}
