package leafveil.desktop.accuracy;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.primary;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.spacer;

import java.nio.file.Path;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import leafveil.client.Diagnosis;
import leafveil.client.DiagnosisService;
import leafveil.client.Evaluation;
import leafveil.client.LabelledFolder;
import leafveil.client.PrivateClassifier;
import leafveil.client.Wording;
import leafveil.desktop.kit.Chooser;
import leafveil.desktop.kit.JobBar;
import leafveil.desktop.kit.Present;
import leafveil.desktop.work.Host;
import leafveil.desktop.work.Jobs;
import leafveil.desktop.work.Workbench;
import leafveil.models.Labels;
import leafveil.models.plan.Identity;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;

/** Measures the model in use on the user's own labelled photos, each by a private diagnosis. */
final class TrialPane extends VBox {
    private static final int PHOTOS_PER_UPDATE = 10;

    private final Workbench workbench;
    private final JobBar job = new JobBar();
    private final VBox results = new VBox();

    TrialPane(Workbench workbench, Chooser chooser) {
        this.workbench = workbench;
        Button choose = primary(
                "trial.choose",
                MaterialDesignF.FOLDER_OPEN_OUTLINE,
                () -> chooser.folder("trial.choose").ifPresent(this::measure));
        choose.disableProperty().bind(job.running());
        Label classes = muted("");
        classes.textProperty()
                .bind(Present.in(workbench.dispatcher.offer)
                        .map(offer -> text(
                                "trial.classes",
                                offer.terms().identity().name(),
                                String.join(", ", offer.terms().identity().classes()),
                                Wording.size(offer.supply().trafficBytes()))));
        getStyleClass().add("column");
        getChildren().addAll(card(row(label(text("trial.intro")), spacer(), choose), classes, job), results);
    }

    private void measure(Path folder) {
        Host host = workbench.hosts.current.get();
        String model = workbench.settings.model.get();
        results.getChildren().clear();
        job.start(
                text("trial.running"),
                running -> {
                    try (PrivateClassifier classifier = Jobs.connect(host, model, false, running)) {
                        Identity identity = classifier.terms().identity();
                        Map<Path, String> truths = LabelledFolder.truths(folder, identity, Labels.NONE);
                        var evaluation = new Evaluation(identity.classes());
                        var service = new DiagnosisService(classifier);
                        for (Map.Entry<Path, String> photo : truths.entrySet()) {
                            running.advanced(evaluation.photos(), truths.size());
                            evaluation.add(photo.getValue(), service.diagnose(photo.getKey()));
                            if (evaluation.photos() % PHOTOS_PER_UPDATE == 0 || evaluation.photos() == truths.size()) {
                                Scorecard soFar = Scorecard.of(evaluation);
                                running.later(() -> results.getChildren().setAll(new ScorecardPane(soFar)));
                            }
                        }
                        return evaluation;
                    }
                },
                evaluation -> text("trial.done", evaluation.photos(), evaluation.count(Diagnosis.Status.UNREADABLE)));
    }
}
