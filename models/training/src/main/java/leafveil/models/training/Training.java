package leafveil.models.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import leafveil.images.input.LeafGrid;
import leafveil.models.AtomicFile;
import leafveil.models.Progress;
import leafveil.models.backbone.Backbone;
import leafveil.models.compiler.Calibrator;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.compiler.Curve;
import leafveil.models.compiler.Folder;
import leafveil.models.compiler.Network;
import leafveil.models.compiler.Quantiser;
import leafveil.models.families.Architecture;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Stage;
import leafveil.models.training.data.Dataset;
import leafveil.models.training.data.Photos;
import leafveil.models.training.data.Sample;
import leafveil.models.training.data.Syllabus;
import leafveil.models.training.learning.Course;
import leafveil.models.training.learning.Distillation;
import leafveil.models.training.learning.Learner;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.Step;
import leafveil.models.training.learning.Teacher;
import leafveil.models.training.learning.Torch;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;

/** From a folder of photos to a model file. An interrupted run goes on from a checkpoint beside that file. */
public final class Training {
    /** Accuracies are on the held-out photos, before and after the weights are rounded and calibrated. */
    public record Result(Plan plan, int heldOut, double floatAccuracy, double integerAccuracy) {}

    record Apprentice(Learner learner, Objective objective, Syllabus syllabus) implements Course.Pupil {
        @Override
        public List<float[]> state() {
            return learner.state();
        }

        @Override
        public float learn(Step step) {
            return learner.learn(step, objective);
        }

        @Override
        public String report() {
            return learner.report(syllabus);
        }
    }

    private Training() {}

    public static Result run(Recipe recipe, Path modelFile, Progress progress) throws IOException {
        AtomicFile.requireWritable(modelFile);
        var teachers = new BackboneTeachers(
                recipe.teachers().stream().filter(Training::isOnBackbone).toList(), recipe.crop(), progress);
        return run(recipe, Dataset.load(recipe.photos(), teachers, recipe.seed(), progress), modelFile, progress);
    }

    public static Result run(Recipe recipe, Syllabus data, Path modelFile, Progress progress) throws IOException {
        Architecture architecture = recipe.architecture();
        Identity identity =
                identityOf(recipe.name(), recipe.crop(), architecture.family().toString(), recipe.photos(), data);
        List<Teacher> teachers = new ArrayList<>();
        for (Model teacher : recipe.teachers()) {
            if (!isOnBackbone(teacher)) {
                teachers.add(teacherFor(identity, teacher));
            }
        }
        Objective objective = recipe.teachers().isEmpty()
                ? Objective.PLAIN
                : new Distillation(teachers, recipe.teachers().size() - teachers.size());
        Network network = architecture.build(data.input(), data.classes().size());
        network.setCurve(recipe.curve());
        int others = Collections.frequency(data.labels(), data.classes().indexOf(Identity.OTHER));
        progress.note(String.format(
                Locale.ROOT,
                "%,d photos to train on, %,d examples that are not this crop, %,d photos held out, %,d ReLUs, on the %s",
                data.labels().size() - others,
                others,
                data.heldOut().size(),
                network.relus(),
                Torch.device()));

        var learner = new Learner(network, recipe.seed());
        requireFoldable(network, learner);
        var course = new Course(data, recipe.epochs(), recipe.mixing(), recipe.seed(), modelFile, progress);
        String settings = architecture.lines()
                + (recipe.curve() == Curve.RELU ? " " : " " + recipe.curve() + " ")
                + recipe.teachers().stream()
                        .map(each -> each.plan().calibration())
                        .toList();
        course.run("Training", settings, new Apprentice(learner, objective, data));

        Model model = Quantiser.quantise(identity, network, learner.parameters());
        List<Trial> plain = trials(model, data.heldOut(), "Checking", progress);
        List<Trial> all = new ArrayList<>(plain);
        all.addAll(trials(model, data.heldOutRestaged(), "Calibrating", progress));
        Model calibrated = Calibrator.calibrated(model, all);
        ModelFile.write(calibrated, modelFile);
        course.finish();
        double integerAccuracy = (double) plain.stream().filter(Trial::right).count() / plain.size();
        return new Result(calibrated.plan(), plain.size(), learner.accuracy(data.heldOut()), integerAccuracy);
    }

    public static Identity identityOf(String name, String crop, String family, Photos photos, Syllabus data) {
        return new Identity(
                name,
                crop,
                family,
                LeafGrid.NAME,
                data.classes(),
                photos.labels().notesOn(data.classes()),
                photos.labels().healthyAmong(data.classes()));
    }

    /** Folding can make kernels far larger than those that are trained, which should not come out only at the end. */
    private static void requireFoldable(Network network, Learner learner) throws IOException {
        long weights = Folder.fold(network, learner.parameters()).stream()
                .mapToLong(stage -> (long) stage.filters().length * stage.filters()[0].length)
                .sum();
        if (weights > Plan.MAX_WEIGHTS) {
            throw new IOException(String.format(
                    Locale.ROOT,
                    "this network folds to %,d weights, and a model may have %,d; make it narrower",
                    weights,
                    Plan.MAX_WEIGHTS));
        }
    }

    private static boolean isOnBackbone(Model model) {
        return model.identity().inputForm().equals(Backbone.NAME);
    }

    private static Teacher teacherFor(Identity pupil, Model model) throws IOException {
        Identity teacher = model.plan().identity();
        if (!teacher.inputForm().equals(pupil.inputForm())) {
            throw new IOException(
                    "the teacher takes '" + teacher.inputForm() + "'; use one that this version's train made");
        }
        if (!teacher.classes().equals(pupil.classes())) {
            throw new IOException("the teacher's classes are " + teacher.classes() + ", not " + pupil.classes());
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
