package leafveil.models.training.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import leafveil.io.AtomicFile;
import leafveil.io.Progress;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.families.Architecture;
import leafveil.models.families.ArchitectureFile;
import leafveil.models.families.Family;
import leafveil.models.training.BackboneTraining;
import leafveil.models.training.data.BackboneGridData;
import leafveil.models.training.data.EmbeddedPhotos;
import leafveil.models.training.data.LeafGridData;
import leafveil.models.training.data.PhotoFolder;
import leafveil.models.training.data.PhotoSets;
import leafveil.models.training.data.TrainingData;
import leafveil.models.training.learning.TrainingLoop;

/** From photos and a budget to an architecture file. An interrupted search goes on from checkpoints beside it. */
public record Search(Family family, int budget, int epochs, long seed) {
    public Search {
        Family.requireBudget(budget);
        TrainingLoop.requireEpochs(epochs);
        if (family != Family.SPHYNX && family != Family.SEESAW) {
            throw new IllegalArgumentException(
                    "only sphynx and seesaw can be searched; train takes --family " + family);
        }
    }

    public Architecture run(PhotoFolder photos, Path file, Progress progress) throws IOException {
        AtomicFile.requireWritable(file);
        return run(LeafGridData.load(photos, seed, progress), file, progress);
    }

    /** On the backbone's grid, which only a flat Sphynx network fits. */
    public Architecture run(PhotoSets photos, Path file, Progress progress) throws IOException {
        AtomicFile.requireWritable(file);
        return run(
                new BackboneGridData(EmbeddedPhotos.load(photos, BackboneTraining.backbone(progress), seed, progress)),
                file,
                progress);
    }

    public Architecture run(TrainingData data, Path file, Progress progress) throws IOException {
        var loop = new TrainingLoop(data, epochs, 0, seed, file, progress);
        boolean flat = data.input().equals(BackboneFeatures.GRID);
        Architecture found = family == Family.SEESAW
                ? SeesawSearch.run(budget, loop)
                : flat ? SphynxSearch.runFlat(budget, loop) : SphynxSearch.run(budget, loop);
        String comment = String.format(
                Locale.ROOT,
                "%,d ReLUs. Found by: search %s --features %s --relus %d --epochs %d --seed %d",
                found.relus(data.input()),
                family,
                flat ? "backbone" : "leaf-grid",
                budget,
                epochs,
                seed);
        ArchitectureFile.write(found, comment, file);
        loop.finish();
        return found;
    }
}
