package leafveil.client;

import java.util.List;
import java.util.Locale;
import leafveil.images.leaf.Problem;
import leafveil.inference.cost.Cost;
import leafveil.models.plan.Health;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Taxonomy;
import org.jspecify.annotations.Nullable;

/**
 * What came of one photo. Where no model ran, there is nothing after the problem.
 *
 * @param message a sentence for the user
 * @param problem why the photo should be taken again
 * @param model as it looks to the leaf's crop
 * @param scores the best guess first, and empty where the owner releases only the label
 * @param shortlist the likeliest ailments, where the model is unsure between them
 * @param discoloured the share of a leaf on a plain surface that is yellow or brown, an estimate
 * @param notice see {@link ModelChoice#notice}
 */
public record Diagnosis(
        Status status,
        String message,
        @Nullable Problem problem,
        @Nullable Identity model,
        @Nullable String label,
        List<Score> scores,
        List<Candidate> shortlist,
        @Nullable Double discoloured,
        @Nullable HeatMap heatMap,
        @Nullable Cost cost,
        String notice)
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

    public static Diagnosis unreadable(String cause) {
        return new Diagnosis(Status.UNREADABLE, cause, null, null, null, List.of(), List.of(), null, null, null, "");
    }

    /** A photo that no model is asked about. */
    public static Diagnosis refused(Problem problem, String notice) {
        boolean noLeaf = problem == Problem.NO_LEAF || problem == Problem.NO_GREEN;
        return new Diagnosis(
                noLeaf ? Status.NOT_A_LEAF : Status.UNSURE,
                problem.advice(),
                problem,
                null,
                null,
                List.of(),
                List.of(),
                null,
                null,
                null,
                notice);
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
