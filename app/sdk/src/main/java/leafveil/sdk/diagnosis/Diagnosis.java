package leafveil.sdk.diagnosis;

import java.util.List;
import java.util.Locale;
import leafveil.images.leaf.PhotoProblem;
import leafveil.models.spec.Health;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Taxonomy;
import leafveil.protocol.api.cost.Cost;
import leafveil.sdk.inference.Fallback;
import org.jspecify.annotations.Nullable;

/**
 * The result for one photo. Where no model ran, there is only a status and its explanation.
 *
 * @param model narrowed to the leaf's crop
 * @param scores the best guess first, and empty where the owner releases only the label
 * @param shortlist the likeliest ailments, where the model is unsure between them
 * @param discoloured the severity: the fraction of the blade that lesions cover, an estimate, where a single leaf can be outlined
 * @param fallback set where another model answered in place of the usual one
 */
public record Diagnosis(
        Status status,
        Explanation explanation,
        @Nullable ModelMetadata model,
        @Nullable String label,
        List<Score> scores,
        List<Candidate> shortlist,
        @Nullable Double discoloured,
        @Nullable HeatMap heatMap,
        @Nullable Cost cost,
        @Nullable Fallback fallback)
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
        shortlist = List.copyOf(shortlist);
    }

    public static Diagnosis unreadable(Throwable cause) {
        return withoutModel(Status.UNREADABLE, new Explanation.Unreadable(cause), null);
    }

    /** The result for a photo that fails the checks, which no model is asked about. */
    public static Diagnosis refused(PhotoProblem problem, @Nullable Fallback fallback) {
        boolean noLeaf = problem == PhotoProblem.NO_LEAF || problem == PhotoProblem.NO_GREEN;
        return withoutModel(noLeaf ? Status.NOT_A_LEAF : Status.UNSURE, new Explanation.BadPhoto(problem), fallback);
    }

    private static Diagnosis withoutModel(Status status, Explanation explanation, @Nullable Fallback fallback) {
        return new Diagnosis(status, explanation, null, null, List.of(), List.of(), null, null, null, fallback);
    }

    /** Why the photo should be taken again, if it should. */
    public @Nullable PhotoProblem problem() {
        return explanation instanceof Explanation.BadPhoto(PhotoProblem problem) ? problem : null;
    }

    @Override
    public @Nullable String crop() {
        return model == null ? null : model.crop();
    }

    /** A note's parts start with a short heading and a colon. */
    public static List<String> partsOf(String note) {
        return List.of(note.split("(?<=\\.) (?=\\p{Lu}[\\p{L} -]{2,30}: )", -1));
    }

    /** The best guess's probability, where scores are released. */
    public @Nullable Double confidence() {
        return scores.isEmpty() ? null : scores.getFirst().probability();
    }

    /** What the model's owner says of the best guess, or nothing. */
    public String note() {
        return model == null || label == null ? "" : model.notes().getOrDefault(label, "");
    }

    @Override
    public Health health() {
        return model == null || label == null
                ? Health.UNKNOWN
                : new Taxonomy(model).healthOf(new Taxonomy.Taxon(model.crop(), label));
    }
}
