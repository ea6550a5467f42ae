package leafveil.models.training.search;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import leafveil.models.AtomicFile;
import leafveil.models.Progress;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.families.Architecture;
import leafveil.models.families.ArchitectureFile;
import leafveil.models.families.Family;
import leafveil.models.training.BackboneTraining;
import leafveil.models.training.data.Dataset;
import leafveil.models.training.data.EmbeddedPhotos;
import leafveil.models.training.data.GridSyllabus;
import leafveil.models.training.data.PhotoSets;
import leafveil.models.training.data.Photos;
import leafveil.models.training.data.Syllabus;
import leafveil.models.training.learning.Course;

/** From photos and a budget to an architecture file. An interrupted search goes on from checkpoints beside it. */
public record Search(Family family, int budget, int epochs, long seed) {
    public Search {
        Family.requireBudget(budget);
        Course.requireEpochs(epochs);
        if (family != Family.SPHYNX && family != Family.SEESAW) {
            throw new IllegalArgumentException(
                    "only sphynx and seesaw can be searched; train takes --family " + family);
        }
    }

    public Architecture run(Photos photos, Path file, Progress progress) throws IOException {
        AtomicFile.requireWritable(file);
        return run(Dataset.load(photos, seed, progress), file, progress);
    }

    /** On the backbone's grid, which only a flat Sphynx network fits. */
    public Architecture run(PhotoSets photos, Path file, Progress progress) throws IOException {
        AtomicFile.requireWritable(file);
        return run(
                new GridSyllabus(EmbeddedPhotos.load(photos, BackboneTraining.backbone(progress), seed, progress)),
                file,
                progress);
    }

    public Architecture run(Syllabus syllabus, Path file, Progress progress) throws IOException {
        var course = new Course(syllabus, epochs, 0, seed, file, progress);
        boolean flat = syllabus.input().equals(BackboneFeatures.GRID);
        Architecture found = family == Family.SEESAW
                ? SeesawSearch.run(budget, course)
                : flat ? SphynxSearch.runFlat(budget, course) : SphynxSearch.run(budget, course);
        String comment = String.format(
                Locale.ROOT,
                "%,d ReLUs. Found by: search %s --features %s --relus %d --epochs %d --seed %d",
                found.relus(syllabus.input()),
                family,
                flat ? "backbone" : "leaf-grid",
                budget,
                epochs,
                seed);
        ArchitectureFile.write(found, comment, file);
        course.finish();
        return found;
    }
}
