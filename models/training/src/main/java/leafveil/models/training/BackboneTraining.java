package leafveil.models.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import leafveil.io.AtomicFile;
import leafveil.io.Progress;
import leafveil.models.backbone.Backbone;
import leafveil.models.backbone.BackboneStore;
import leafveil.models.backbone.UserCache;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.LinearFuser;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Plan;
import leafveil.models.training.data.BackboneGridData;
import leafveil.models.training.data.EmbeddedPhotos;
import leafveil.models.training.data.Embedding;
import leafveil.models.training.head.HeadCalibrator;
import leafveil.models.training.head.LinearProbe;
import leafveil.models.training.head.Prediction;
import leafveil.models.training.head.ScoreLayer;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.Torch;
import leafveil.models.training.learning.TrainingLoop;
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
        ModelMetadata metadata = ScoreLayer.metadataOf(recipe.name(), photos);
        var grids = new BackboneGridData(photos);
        FloatNetwork network =
                recipe.cells().build(grids.input(), grids.classes().size());
        progress.note(String.format(
                Locale.ROOT,
                "%,d views to train on, %,d photos held out, %,d ReLUs, on the %s",
                photos.training().size(),
                photos.heldOut().size(),
                network.relus(),
                Torch.device()));

        var trainer = new NetworkTrainer(network, recipe.seed());
        var loop = new TrainingLoop(grids, recipe.epochs(), 0, recipe.seed(), modelFile, progress);
        loop.run(
                "Training the cells",
                recipe.cells().lines().toString(),
                new Training.Supervised(trainer, Objective.PLAIN, grids));
        LinearProbe probe = LinearProbe.fit(photos, progress);
        var scores = new ScoreLayer(metadata, photos, LinearFuser.fuse(network, trainer.parameters()), probe);
        Model model = HeadCalibrator.calibrated(scores, photos.heldOut());
        ModelFile.write(model, modelFile);
        loop.finish();

        List<HeldOut> sets = new ArrayList<>();
        for (var set : Embedding.bySet(photos.heldOut()).entrySet()) {
            List<Embedding> views = set.getValue();
            long right = Prediction.of(model, views).stream()
                    .filter(Prediction::right)
                    .count();
            sets.add(new HeldOut(
                    recipe.photos().folders().get(set.getKey()),
                    views.size(),
                    (double) right / views.size(),
                    probe.accuracy(views)));
        }
        return new Result(model.plan(), sets);
    }
}
