package leafveil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import leafveil.client.Classifier;
import leafveil.client.Diagnosis;
import leafveil.client.Diagnosis.Status;
import leafveil.client.DiagnosisService;
import leafveil.client.Evaluation;
import leafveil.client.LabelledFolder;
import leafveil.client.Wording;
import leafveil.images.PhotoException;
import leafveil.images.PhotoReader;
import leafveil.images.Split;
import leafveil.images.scene.Staging;
import leafveil.models.Labels;
import leafveil.models.backbone.UserCache;
import leafveil.models.plan.Identity;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "eval",
        description = "Measure a model on labelled photos: accuracy, recall, confusion, calibration and abstentions.")
final class EvalCommand implements Callable<Integer> {

    @Spec
    CommandSpec spec;

    @Mixin
    ClassifierOptions model;

    @Option(
            names = "--scene",
            paramLabel = "SCENE",
            split = ",",
            defaultValue = "as-is",
            description = "Restage each leaf first, with one report for each scene: ${COMPLETION-CANDIDATES}.")
    List<Staging> scenes;

    @Option(names = "--other", description = "No photo in DATA is of the model's crop, so every diagnosis is wrong.")
    boolean other;

    @Option(names = "--labels", paramLabel = "FILE", description = "The class of each folder, as given to train.")
    @Nullable
    Path labels;

    @Option(
            names = "--split",
            paramLabel = "PART",
            description = "The part to take of a folder of crops: training, validation or test. Default: test.")
    Split split = Split.TEST;

    @Option(names = "--json", description = "Print one JSON object for each scene.")
    boolean json;

    @Parameters(
            paramLabel = "DATA",
            description = "A folder with a folder of photos for each class, or with a folder of those for each crop.")
    Path folder;

    @Override
    public Integer call() throws IOException {
        PassedOver.report(spec, List.of(folder));
        return model.withClassifier(spec, false, this::evaluate);
    }

    private int evaluate(Classifier classifier) throws IOException {
        Identity identity = classifier.terms().identity();
        String crop = model.cropFor(classifier);
        LabelledFolder photos = other
                ? LabelledFolder.foreign(folder, identity, split)
                : LabelledFolder.of(folder, identity, labels == null ? Labels.NONE : Labels.read(labels), crop, split);
        photos.leftOut().stream()
                .map(Wording::oneLine)
                .forEach(spec.commandLine().getErr()::println);
        var service = new DiagnosisService(classifier, crop, UserCache.features());
        spec.commandLine().getErr().printf("%s", Text.notice(classifier.notice()));
        PrintWriter out = spec.commandLine().getOut();
        boolean failed = false;
        for (Staging scene : scenes) {
            Evaluation evaluation = evaluate(service, photos, scene);
            out.println(
                    json
                            ? EvaluationReport.json(identity.name(), scene, evaluation)
                                    .toString()
                            : EvaluationReport.text(identity.name(), scene, evaluation));
            failed |= evaluation.count(Status.UNREADABLE) > 0;
        }
        return failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Evaluation evaluate(DiagnosisService service, LabelledFolder photos, Staging scene) throws IOException {
        var evaluation = new Evaluation(photos);
        var truths = photos.truths().entrySet();
        try (var progress = new TerminalProgress(spec.commandLine().getErr())) {
            // A private run has one connection, and uses all cores by itself.
            (model.clear ? truths.parallelStream() : truths.stream())
                    .map(photo -> Map.entry(photo.getValue(), diagnose(service, photo.getKey(), scene)))
                    .forEachOrdered(result -> {
                        evaluation.add(result.getKey(), result.getValue());
                        progress.advanced(scene.toString(), evaluation.photos(), truths.size());
                    });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return evaluation;
    }

    private Diagnosis diagnose(DiagnosisService service, Path photo, Staging scene) {
        try {
            return service.diagnose(scene.apply(PhotoReader.read(photo)));
        } catch (PhotoException e) {
            spec.commandLine().getErr().println(Wording.oneLine(photo + ": " + e.getMessage()));
            return Diagnosis.unreadable(Wording.cause(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
