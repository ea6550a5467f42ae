package leafveil.client;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import leafveil.client.Diagnosis.Status;
import leafveil.images.PhotoException;
import leafveil.images.PhotoReader;
import leafveil.images.Picture;
import leafveil.images.input.InputForm;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.images.leaf.Problem;
import leafveil.images.leaf.Square;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Shape;
import org.jspecify.annotations.Nullable;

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
            return Diagnosis.unreadable(Wording.cause(e));
        }
    }

    public Diagnosis diagnose(Picture picture) throws IOException {
        Inspection inspection = Inspection.of(picture);
        Problem problem = inspection.problem();
        if (problem != null) {
            return Diagnosis.refused(problem);
        }
        Leaf leaf = Objects.requireNonNull(inspection.leaf());
        Classifier.Result result = classifier.classify(plan -> formOf(plan)
                .of(picture, leaf, plan.input().height(), plan.input().width()));
        return judged(result, leaf, heatMap(result, picture, leaf));
    }

    private static InputForm formOf(Profile plan) throws IOException {
        String name = plan.identity().inputForm();
        return InputForm.named(name)
                .orElseThrow(() -> new IOException(
                        "the model takes its input as '" + name + "', which this Leafveil cannot make"));
    }

    private static @Nullable HeatMap heatMap(Classifier.Result result, Picture photo, Leaf leaf) throws IOException {
        Optional<Shape> maps = result.terms().maps();
        if (maps.isEmpty()) {
            return null;
        }
        int columns = maps.get().width();
        List<Integer> cells = result.answer().map();
        if (!formOf(result.terms()).isOfTheLeaf()) {
            return new HeatMap(columns, cells, 0, 0, 1, 1);
        }
        Square place = leaf.silhouette().place();
        return new HeatMap(
                columns,
                cells,
                place.left() / photo.width(),
                place.top() / photo.height(),
                place.side() / photo.width(),
                place.side() / photo.height());
    }

    private static Diagnosis judged(Classifier.Result result, Leaf leaf, @Nullable HeatMap map) {
        Profile plan = result.terms();
        Answer answer = result.answer();
        String label = plan.identity().classes().get(answer.best());
        List<Score> scores = Score.ranked(plan, answer.scores());
        boolean sure = scores.isEmpty()
                ? answer.clearLead()
                : scores.getFirst().probability() >= plan.calibration().sureFrom();
        boolean other = label.equals(Identity.OTHER);
        List<String> guesses = scores.isEmpty()
                ? List.of(label)
                : scores.stream().limit(2).map(Score::toString).toList();
        String message;
        if (other) {
            message = (sure ? "this does not look like a leaf of " : "this may not be a leaf of ")
                    + plan.identity().crop() + ", the only crop that this model knows";
        } else if (sure) {
            message = "the best match is " + guesses.getFirst();
        } else {
            message = "perhaps " + String.join(" or ", guesses)
                    + "; try a leaf with clearer signs, close up and in even light";
        }
        Status status = sure ? (other ? Status.NOT_A_LEAF : Status.DIAGNOSED) : Status.UNSURE;
        return new Diagnosis(
                status, message, null, plan.identity(), label, scores, leaf.discolouredShare(), map, result.cost());
    }
}
