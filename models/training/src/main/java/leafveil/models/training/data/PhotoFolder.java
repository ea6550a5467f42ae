package leafveil.models.training.data;

import java.nio.file.Path;
import java.util.List;
import leafveil.models.spec.labels.Labels;

/**
 * Where the photos are.
 *
 * @param folder of class folders, or of a training, a validation and a test folder of those
 * @param others folders of other crops' leaves; of one that is split, only the training part is read
 */
public record PhotoFolder(Path folder, List<Path> others, Labels labels) {
    public PhotoFolder {
        others = List.copyOf(others);
    }

    /** What a crop is called after its folder. */
    public static String nameOf(Path folder) {
        return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }
}
