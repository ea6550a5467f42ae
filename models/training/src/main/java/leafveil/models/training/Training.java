package leafveil.models.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import leafveil.io.AtomicFile;
import leafveil.io.Progress;
import leafveil.models.backbone.Backbone;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.LinearFuser;
import leafveil.models.compiler.Quantiser;
import leafveil.models.families.Architecture;
import leafveil.models.spec.Activation;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Plan;
import leafveil.models.spec.Stage;
import leafveil.models.training.data.LeafGridData;
import leafveil.models.training.data.PhotoFolder;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.TrainingData;
import leafveil.models.training.learning.Distillation;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.Teacher;
import leafveil.models.training.learning.Torch;
import leafveil.models.training.learning.TrainingLoop;
import leafveil.models.training.learning.TrainingStep;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;

/** From a folder of photos to a model file. An interrupted run goes on from a checkpoint beside that file. */
public final class Training {
    /** Accuracies are on the held-out photos, before and after the weights are rounded and calibrated. */
    public record Result(Plan plan, int heldOut, double floatAccuracy, double integerAccuracy) {}

    record Supervised(NetworkTrainer trainer, Objective objective, TrainingData data)
            implements TrainingLoop.Trainable {
        @Override
        public List<float[]> state() {
            return trainer.state();
        }

        @Override
        public float learn(TrainingStep step) {
            return trainer.learn(step, objective);
        }

        @Override
        public String report() {
            return trainer.report(data);
        }
    }

    private Training() {}

    public static Result run(Recipe recipe, Path modelFile, Progress progress) throws IOException {
        AtomicFile.requireWritable(modelFile);
        var teachers = new BackboneTeachers(
                recipe.teachers().stream().filter(Training::isOnBackbone).toList(), recipe.crop(), progress);
        return run(recipe, LeafGridData.load(recipe.photos(), teachers, recipe.seed(), progress), modelFile, progress);
    }

    public static Result run(Recipe recipe, TrainingData data, Path modelFile, Progress progress) throws IOException {
        Architecture architecture = recipe.architecture();
        ModelMetadata metadata =
                metadataOf(recipe.name(), recipe.crop(), architecture.family().toString(), recipe.photos(), data);
        List<Teacher> teachers = new ArrayList<>();
        for (Model teacher : recipe.teachers()) {
            if (!isOnBackbone(teacher)) {
                teachers.add(teacherFor(metadata, teacher));
            }
        }
        Objective objective = recipe.teachers().isEmpty()
                ? Objective.PLAIN
                : new Distillation(teachers, recipe.teachers().size() - teachers.size());
        FloatNetwork network = architecture.build(data.input(), data.classes().size());
        network.setActivation(recipe.curve());
        int others = Collections.frequency(data.labels(), data.classes().indexOf(ModelMetadata.OTHER));
        progress.note(String.format(
                Locale.ROOT,
                "%,d photos to train on, %,d examples that are not this crop, %,d photos held out, %,d ReLUs, on the %s",
                data.labels().size() - others,
                others,
                data.heldOut().size(),
                network.relus(),
                Torch.device()));

        var trainer = new NetworkTrainer(network, recipe.seed());
        requireFusable(network, trainer);
        var loop = new TrainingLoop(data, recipe.epochs(), recipe.cutMix(), recipe.seed(), modelFile, progress);
        String settings = architecture.lines()
                + (recipe.curve() == ActivationFunction.RELU ? " " : " " + recipe.curve() + " ")
                + recipe.teachers().stream()
                        .map(each -> each.plan().calibration())
                        .toList();
        loop.run("Training", settings, new Supervised(trainer, objective, data));

        Model model = Quantiser.quantise(metadata, network, trainer.parameters());
        List<Trial> plain = trials(model, data.heldOut(), "Checking", progress);
        List<Trial> all = new ArrayList<>(plain);
        all.addAll(trials(model, data.heldOutRestaged(), "Calibrating", progress));
        Model calibrated = Calibrator.calibrated(
                model,
                all,
                data.heldOutOthers().stream()
                        .map(crop -> trials(model, crop, "Checking another crop", progress))
                        .toList());
        ModelFile.write(calibrated, modelFile);
        loop.finish();
        double integerAccuracy = (double) plain.stream().filter(Trial::right).count() / plain.size();
        return new Result(calibrated.plan(), plain.size(), trainer.accuracy(data.heldOut()), integerAccuracy);
    }

    public static ModelMetadata metadataOf(
            String name, String crop, String family, PhotoFolder photos, TrainingData data) {
        return new ModelMetadata(
                name,
                crop,
                family,
                LeafGridSpec.NAME,
                data.classes(),
                photos.labels().notesOn(data.classes()),
                photos.labels().healthyAmong(data.classes()),
                photos.labels().urgencyOf(data.classes()));
    }

    /** Fusing can make kernels far larger than those that are trained, which should not come out only at the end. */
    private static void requireFusable(FloatNetwork network, NetworkTrainer trainer) throws IOException {
        long weights = LinearFuser.fuse(network, trainer.parameters()).stream()
                .mapToLong(stage -> (long) stage.filters().length * stage.filters()[0].length)
                .sum();
        if (weights > Plan.MAX_WEIGHTS) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "this network fuses to %,d weights, and a model may have %,d; make it narrower",
                    weights,
                    Plan.MAX_WEIGHTS));
        }
    }

    private static boolean isOnBackbone(Model model) {
        return model.metadata().extractor().equals(Backbone.NAME);
    }

    private static Teacher teacherFor(ModelMetadata student, Model model) throws IOException {
        ModelMetadata teacher = model.plan().metadata();
        if (!teacher.extractor().equals(student.extractor())) {
            throw new IOException(
                    "the teacher takes '" + teacher.extractor() + "'; use one that this version's train made");
        }
        if (!teacher.classes().equals(student.classes())) {
            throw new IOException("the teacher's classes are " + teacher.classes() + ", not " + student.classes());
        }
        List<Stage> stages = model.plan().stages();
        if (!stages.subList(0, stages.size() - 1).stream()
                .allMatch(stage -> stage.activation() instanceof Activation.Relu)) {
            throw new IOException("the teacher " + teacher.name() + " has activations other than ReLUs");
        }
        return new Teacher(model);
    }

    private static List<Trial> trials(Model model, List<Sample> samples, String task, Progress progress) {
        return progress.map(
                task,
                samples,
                sample -> new Trial(model.evaluate(sample.input(model.plan().input())), sample.label()));
    }
}
