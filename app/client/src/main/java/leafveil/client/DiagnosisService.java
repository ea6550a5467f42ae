package leafveil.client;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import leafveil.client.Diagnosis.Status;
import leafveil.images.PhotoException;
import leafveil.images.PhotoReader;
import leafveil.images.Picture;
import leafveil.images.input.InputForm;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Problem;
import leafveil.inference.cost.Cost;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Plan;

/** From a photo to its diagnosis. A bad photo is a result; only a failure to reach the model is an exception. */
public final class DiagnosisService {
    private final Classifier classifier;

    public DiagnosisService(Classifier classifier) {
        this.classifier = classifier;
    }

    public Diagnosis diagnose(Path photo) throws IOException {
        try {
            return diagnose(PhotoReader.read(photo));
        } catch (PhotoException e) {
            return Diagnosis.refused(Status.UNREADABLE, Wording.cause(e));
        }
    }

    public Diagnosis diagnose(Picture picture) throws IOException {
        Inspection inspection = Inspection.of(picture);
        Problem problem = inspection.problem();
        if (problem != null) {
            boolean noLeaf = problem == Problem.NO_LEAF || problem == Problem.NO_GREEN;
            return Diagnosis.refused(noLeaf ? Status.NOT_A_LEAF : Status.UNSURE, problem.advice());
        }
        Leaf leaf = Objects.requireNonNull(inspection.leaf());
        Plan plan = classifier.plan();
        String formName = plan.identity().inputForm();
        InputForm form = InputForm.named(formName)
                .orElseThrow(() -> new IOException(
                        "the model takes its input as '" + formName + "', which this Leafveil cannot make"));
        Classifier.Result result = classifier.classify(
                form.of(picture, leaf, plan.input().height(), plan.input().width()));
        return judged(plan, Score.ranked(plan, result.scores()), leaf, result.cost());
    }

    private static Diagnosis judged(Plan plan, List<Score> scores, Leaf leaf, Cost cost) {
        Score best = scores.getFirst();
        boolean sure = best.probability() >= plan.calibration().sureFrom();
        if (best.label().equals(Identity.OTHER)) {
            String crop = plan.identity().crop();
            String message = (sure ? "this does not look like a leaf of " : "this may not be a leaf of ") + crop
                    + ", the only crop that this model knows";
            return new Diagnosis(sure ? Status.NOT_A_LEAF : Status.UNSURE, message, scores, leaf, cost);
        }
        if (sure) {
            return new Diagnosis(Status.DIAGNOSED, "the best match is " + best, scores, leaf, cost);
        }
        List<String> guesses = scores.stream().limit(2).map(Score::toString).toList();
        String message = "perhaps " + String.join(" or ", guesses)
                + "; try a leaf with clearer signs, close up and in even light";
        return new Diagnosis(Status.UNSURE, message, scores, leaf, cost);
    }
}
