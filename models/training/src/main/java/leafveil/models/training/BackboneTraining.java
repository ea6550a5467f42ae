package leafveil.models.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import leafveil.models.AtomicFile;
import leafveil.models.Progress;
import leafveil.models.backbone.Backbone;
import leafveil.models.backbone.BackboneStore;
import leafveil.models.backbone.UserCache;
import leafveil.models.compiler.Folder;
import leafveil.models.compiler.Network;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Plan;
import leafveil.models.training.data.EmbeddedPhotos;
import leafveil.models.training.data.Embedding;
import leafveil.models.training.data.GridSyllabus;
import leafveil.models.training.head.HeadCalibrator;
import leafveil.models.training.head.LinearProbe;
import leafveil.models.training.head.Outcome;
import leafveil.models.training.head.ScoreLayer;
import leafveil.models.training.learning.Course;
import leafveil.models.training.learning.Learner;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.Torch;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;

/**
 * From photos as they are taken to a model file: a linear probe on the backbone's pooled features, and Sphynx cells on its
 * grid. The cells learn by themselves, as the probe would leave them nothing to learn, and then their scores are added.
 */
public final class BackboneTraining {
    /** The integer model's accuracy on the held-out photos of one folder, and the float probe's. */
    public record HeldOut(Path folder, int photos, double accuracy, double probeAccuracy) {}

    public record Result(Plan plan, List<HeldOut> sets) {}

    private BackboneTraining() {}

    /** The backbone with the user's cache of features, fetched if need be. */
    public static Backbone backbone(Progress progress) throws IOException {
        BackboneStore store = BackboneStore.standard();
        store.fetch(progress);
        return Backbone.load(store).cachedIn(UserCache.features());
    }

    public static Result run(BackboneRecipe recipe, Path modelFile, Progress progress) throws IOException {
        AtomicFile.requireWritable(modelFile);
        return run(
                recipe,
                EmbeddedPhotos.load(recipe.photos(), backbone(progress), recipe.seed(), progress),
                modelFile,
                progress);
    }

    public static Result run(BackboneRecipe recipe, EmbeddedPhotos photos, Path modelFile, Progress progress)
            throws IOException {
        Identity identity = ScoreLayer.identityOf(recipe.name(), photos);
        var grids = new GridSyllabus(photos);
        Network network = recipe.cells().build(grids.input(), grids.classes().size());
        progress.note(String.format(
                Locale.ROOT,
                "%,d views to train on, %,d photos held out, %,d ReLUs, on the %s",
                photos.training().size(),
                photos.heldOut().size(),
                network.relus(),
                Torch.device()));

        var learner = new Learner(network, recipe.seed());
        var course = new Course(grids, recipe.epochs(), 0, recipe.seed(), modelFile, progress);
        course.run(
                "Training the cells",
                recipe.cells().lines().toString(),
                new Training.Apprentice(learner, Objective.PLAIN, grids));
        LinearProbe probe = LinearProbe.fit(photos, progress);
        var scores = new ScoreLayer(identity, photos, Folder.fold(network, learner.parameters()), probe);
        Model model = HeadCalibrator.calibrated(scores, photos.heldOut());
        ModelFile.write(model, modelFile);
        course.finish();

        List<HeldOut> sets = new ArrayList<>();
        for (var set : Embedding.bySet(photos.heldOut()).entrySet()) {
            List<Embedding> views = set.getValue();
            long right =
                    Outcome.of(model, views).stream().filter(Outcome::right).count();
            sets.add(new HeldOut(
                    recipe.photos().folders().get(set.getKey()),
                    views.size(),
                    (double) right / views.size(),
                    probe.accuracy(views)));
        }
        return new Result(model.plan(), sets);
    }
}
