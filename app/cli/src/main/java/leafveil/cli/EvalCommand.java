package leafveil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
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
import leafveil.images.scene.Staging;
import leafveil.models.Labels;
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
    private static final int PHOTOS_PER_NOTE = 250;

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

    @Option(names = "--json", description = "Print one JSON object for each scene.")
    boolean json;

    @Parameters(paramLabel = "DATA", description = "A folder with a folder of photos for each class.")
    Path folder;

    @Override
    public Integer call() throws IOException {
        return model.withClassifier(spec, false, this::evaluate);
    }

    private int evaluate(Classifier classifier) throws IOException {
        Identity identity = classifier.terms().identity();
        Map<Path, String> truths = truths(identity);
        var service = new DiagnosisService(classifier);
        PrintWriter out = spec.commandLine().getOut();
        boolean failed = false;
        for (Staging scene : scenes) {
            var evaluation = new Evaluation(identity.classes());
            for (Map.Entry<Path, String> photo : truths.entrySet()) {
                evaluation.add(photo.getValue(), diagnose(service, photo.getKey(), scene));
                if (evaluation.photos() % PHOTOS_PER_NOTE == 0) {
                    spec.commandLine()
                            .getErr()
                            .printf("%s: %d of %d photos%n", scene, evaluation.photos(), truths.size());
                }
            }
            out.println(
                    json
                            ? EvaluationReport.json(identity.name(), scene, evaluation)
                                    .toString()
                            : EvaluationReport.text(identity.name(), scene, evaluation));
            failed |= evaluation.count(Status.UNREADABLE) > 0;
        }
        return failed ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Diagnosis diagnose(DiagnosisService service, Path photo, Staging scene) throws IOException {
        try {
            return service.diagnose(scene.apply(PhotoReader.read(photo)));
        } catch (PhotoException e) {
            spec.commandLine().getErr().println(Wording.oneLine(photo + ": " + e.getMessage()));
            return Diagnosis.unreadable(Wording.cause(e));
        }
    }

    private Map<Path, String> truths(Identity identity) throws IOException {
        if (!other) {
            return LabelledFolder.truths(folder, identity, labels == null ? Labels.NONE : Labels.read(labels));
        }
        if (!identity.classes().contains(Identity.OTHER)) {
            throw new IOException("--other needs a model with the class " + Identity.OTHER);
        }
        Map<Path, String> truths = new LinkedHashMap<>();
        LabelledFolder.photosIn(folder).forEach(photo -> truths.put(photo, Identity.OTHER));
        return truths;
    }
}
