package leafveil.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import leafveil.models.Labels;
import leafveil.models.training.data.Photos;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that learn from photos. */
final class PhotoOptions {
    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description = "The class of each folder, with notes. Numbered folders need it.")
    @Nullable
    Path labels;

    @Option(
            names = "--other",
            paramLabel = "DIR",
            description = "Leaves of another crop, to learn to turn away. May be repeated.")
    List<Path> others = List.of();

    @Option(names = "--crop", paramLabel = "CROP", description = "The crop's name. Default: the name of DATA.")
    @Nullable
    String crop;

    @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    static final String DATA =
            "A folder with a folder of photos for each class, or with train and val folders of those.";

    Photos photos(Path folder) throws IOException {
        return new Photos(folder, others, labels == null ? Labels.NONE : Labels.read(labels));
    }

    String crop(Path folder) {
        return crop != null
                ? crop
                : String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }
}
