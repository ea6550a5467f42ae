package leafveil.client;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.client.Diagnosis.Status;
import leafveil.images.leaf.Problem;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Posterior;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Taxonomy;
import org.jspecify.annotations.Nullable;

/** What a model's answer means for the user. */
record Decision(
        Status status,
        String message,
        @Nullable Problem problem,
        String crop,
        String label,
        List<Score> scores,
        List<Candidate> shortlist) {
    private static final int SHORTLIST = 3;
    /** A third ailment is listed from this probability. */
    private static final double LEAST_THIRD = 0.05;

    private static final String TRY_AGAIN = "; try a leaf with clearer signs, close up and in even light";

    /** {@code namedCrop} counts only if the model has it. */
    static Decision of(Profile model, Answer answer, String namedCrop) {
        var taxonomy = new Taxonomy(model.identity());
        boolean scored = !answer.scores().isEmpty();
        double[] probabilities = scored
                ? model.calibration()
                        .probabilities(answer.scores().stream()
                                .mapToInt(Integer::intValue)
                                .toArray())
                : IntStream.range(0, taxonomy.taxa().size())
                        .mapToDouble(i -> i == answer.best() ? 1 : 0)
                        .toArray();
        var posterior = new Posterior(taxonomy, probabilities, namedCrop);
        DoublePredicate sure =
                probability -> probability >= model.calibration().sureFrom() && (scored || answer.clearLead());
        List<Score> ranked = posterior.labels().stream()
                .map(each -> new Score(each.value(), each.probability()))
                .toList();
        List<Score> scores = scored ? ranked : List.of();
        String crop = posterior.crop();
        Taxonomy.Taxon best = taxonomy.taxa().get(answer.best());
        boolean unknownAilment = !best.crop().isEmpty()
                && !best.isNamed()
                && (best.crop().equals(crop) || !taxonomy.crops().contains(namedCrop));
        String label =
                unknownAilment && !scored ? Identity.OTHER : ranked.getFirst().label();
        // With a sigmoid for each class, two can be likely at once.
        boolean contested = model.calibration().sigmoid()
                && ranked.size() > 1
                && ranked.get(1).probability() > 0.5;
        boolean cropIsFixed =
                taxonomy.crops().contains(namedCrop) || taxonomy.crops().size() == 1;

        if (!label.equals(Identity.OTHER)
                && !unknownAilment
                && !contested
                && sure.test(ranked.getFirst().probability())) {
            return new Decision(
                    Status.DIAGNOSED,
                    "the best match is " + (scored ? ranked.getFirst() : label),
                    null,
                    crop,
                    label,
                    scores,
                    List.of());
        }
        boolean noLeaf = sure.test(posterior.of(taxon -> taxon.label().equals(Identity.OTHER)));
        if (label.equals(Identity.OTHER) && !taxonomy.isOpenSet()) {
            String message = (noLeaf ? "this does not look like a leaf of " : "this may not be a leaf of ") + crop
                    + ", the only crop that this model knows";
            return new Decision(
                    noLeaf ? Status.NOT_A_LEAF : Status.UNSURE, message, null, crop, label, scores, List.of());
        }
        if (noLeaf) {
            return new Decision(
                    Status.NOT_A_LEAF,
                    Problem.NOT_A_PLANT.advice(),
                    Problem.NOT_A_PLANT,
                    crop,
                    label,
                    scores,
                    List.of());
        }
        Posterior.Ranked<String> likeliest = posterior.likeliestCrop();
        if (cropIsFixed && !likeliest.value().equals(crop) && likeliest.probability() > 0.5) {
            Status status = sure.test(likeliest.probability()) ? Status.NOT_A_LEAF : Status.UNSURE;
            return new Decision(
                    status,
                    "this looks more like " + likeliest.value() + " than " + crop + "; check the crop that you chose",
                    null,
                    crop,
                    label,
                    scores,
                    List.of());
        }
        if (label.equals(Identity.OTHER) && posterior.of(taxon -> taxon.crop().isEmpty()) > 0.5) {
            return new Decision(
                    Status.UNSURE,
                    "this may be a plant that the model does not know; it knows " + String.join(", ", taxonomy.crops()),
                    null,
                    crop,
                    label,
                    scores,
                    List.of());
        }
        List<Candidate> shortlist = scored ? shortlist(taxonomy, posterior, cropIsFixed) : List.of();
        String guesses = shortlist.stream()
                .limit(2)
                .map(each -> (cropIsFixed ? "" : each.crop() + " ") + new Score(each.label(), each.probability()))
                .collect(Collectors.joining(" or "));
        String message = unknownAilment
                ? "this may be an ailment or a plant that the model does not know; ask your local extension service"
                : "perhaps " + (scored ? guesses : label) + TRY_AGAIN;
        return new Decision(Status.UNSURE, message, null, crop, label, scores, shortlist);
    }

    private static List<Candidate> shortlist(Taxonomy taxonomy, Posterior posterior, boolean ofItsCrop) {
        List<Candidate> candidates = new ArrayList<>();
        for (Posterior.Ranked<Taxonomy.Taxon> each : posterior.named()) {
            Taxonomy.Taxon taxon = each.value();
            boolean room = candidates.size() < (each.probability() < LEAST_THIRD ? SHORTLIST - 1 : SHORTLIST);
            if (room && (!ofItsCrop || taxon.crop().equals(posterior.crop()))) {
                String note = taxonomy.narrowedTo(taxon.crop()).notes().getOrDefault(taxon.label(), "");
                candidates.add(new Candidate(taxon.crop(), taxon.label(), each.probability(), Candidate.signsIn(note)));
            }
        }
        return candidates;
    }
}
