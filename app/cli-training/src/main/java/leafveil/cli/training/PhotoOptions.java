package leafveil.cli.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import leafveil.images.folders.Split;
import leafveil.models.spec.labels.Labels;
import leafveil.models.training.data.PhotoFolder;
import leafveil.models.training.data.PhotoSets;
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
            description = "Leaves of other plants, to learn to turn away. May be repeated.")
    List<Path> others = List.of();

    @Option(
            names = "--backgrounds",
            paramLabel = "DIR",
            description = "Photos without a leaf, for the backbone. May be repeated.")
    List<Path> backgrounds = List.of();

    @Option(
            names = "--features",
            paramLabel = "F",
            description =
                    "backbone, for photos as they are taken, or leaf-grid, for one leaf on a plain surface. Default: backbone, unless the design only fits the leaf grid.")
    @Nullable
    FeatureKind features;

    @Option(names = "--crop", paramLabel = "CROP", description = "The crop's name. Default: the name of DATA.")
    @Nullable
    String crop;

    @Option(
            names = "--views",
            paramLabel = "N",
            description =
                    "Varied views to make of each photo, for the backbone. Each takes as long as the photo. Default: ${DEFAULT-VALUE}.")
    int views = 1;

    @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    static final String DATA =
            "A folder with a folder of photos for each class, or with train and val folders of those. For the backbone, also a folder of such crops, or several folders.";

    /** For the leaf grid. */
    PhotoFolder photos(List<Path> folders) throws IOException {
        if (folders.size() > 1
                || !backgrounds.isEmpty()
                || !Split.cropsIn(folders.getFirst()).isEmpty()) {
            throw new IllegalArgumentException(
                    "a network on the leaf grid learns one crop from one folder, and takes no --backgrounds");
        }
        return new PhotoFolder(folders.getFirst(), others, labels());
    }

    /** For the backbone. */
    PhotoSets sets(List<Path> folders) throws IOException {
        return new PhotoSets(folders, crop, others, backgrounds, labels(), views);
    }

    String crop(List<Path> folders) {
        return crop != null ? crop : PhotoFolder.nameOf(folders.getFirst());
    }

    private Labels labels() throws IOException {
        return labels == null ? Labels.NONE : Labels.read(labels);
    }
}
