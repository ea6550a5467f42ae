package leafveil.client;

import java.util.List;
import java.util.Locale;
import leafveil.images.leaf.Problem;
import leafveil.inference.cost.Cost;
import leafveil.models.plan.Identity;
import org.jspecify.annotations.Nullable;

/**
 * What came of one photo. Where no model ran, there is nothing after the problem.
 *
 * @param message a sentence for the user
 * @param problem why the photo should be taken again
 * @param scores best first, and empty where the owner releases only the label
 * @param discoloured the share of the leaf that is yellow or brown, an estimate
 */
public record Diagnosis(
        Status status,
        String message,
        @Nullable Problem problem,
        @Nullable Identity model,
        @Nullable String label,
        List<Score> scores,
        @Nullable Double discoloured,
        @Nullable HeatMap heatMap,
        @Nullable Cost cost)
        implements Finding {
    public enum Status {
        DIAGNOSED,
        UNSURE,
        NOT_A_LEAF,
        UNREADABLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Diagnosis {
        scores = List.copyOf(scores);
    }

    public static Diagnosis unreadable(String cause) {
        return new Diagnosis(Status.UNREADABLE, cause, null, null, null, List.of(), null, null, null);
    }

    /** A photo that no model is asked about. */
    public static Diagnosis refused(Problem problem) {
        boolean noLeaf = problem == Problem.NO_LEAF || problem == Problem.NO_GREEN;
        return new Diagnosis(
                noLeaf ? Status.NOT_A_LEAF : Status.UNSURE,
                problem.advice(),
                problem,
                null,
                null,
                List.of(),
                null,
                null,
                null);
    }

    /** The best guess's probability, where scores are released. */
    public @Nullable Double confidence() {
        return scores.isEmpty() ? null : scores.getFirst().probability();
    }

    /** What the model's owner says of the best guess, or nothing. */
    public String note() {
        return model == null || label == null ? "" : model.notes().getOrDefault(label, "");
    }
}
