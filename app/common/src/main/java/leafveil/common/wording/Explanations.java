package leafveil.common.wording;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import leafveil.images.leaf.PhotoProblem;
import leafveil.sdk.diagnosis.Diagnosis;
import leafveil.sdk.diagnosis.Explanation;
import leafveil.sdk.diagnosis.PlantVerdict;
import leafveil.sdk.diagnosis.PlantVerdict.Reason;
import leafveil.sdk.diagnosis.Score;
import leafveil.sdk.inference.Fallback;

/** Results in English, the same in the window, the terminal and the report. Each is in lower case, without a full stop. */
public final class Explanations {
    private static final int GUESSES = 2;

    private Explanations() {}

    public static String of(Diagnosis diagnosis) {
        return switch (diagnosis.explanation()) {
            case Explanation.Confident _ -> "the best match is " + bestGuess(diagnosis);
            case Explanation.Unreadable(Throwable cause) -> Failures.describe(cause);
            case Explanation.BadPhoto(PhotoProblem problem) -> problem.advice();
            case Explanation.NotTheCrop _ ->
                (diagnosis.status() == Diagnosis.Status.NOT_A_LEAF
                                ? "this does not look like a leaf of "
                                : "this may not be a leaf of ")
                        + diagnosis.crop() + ", the only crop that this model knows";
            case Explanation.OtherCrop(String likelier) ->
                "this looks more like " + likelier + " than " + diagnosis.crop() + "; check the crop that you chose";
            case Explanation.UnknownPlant(List<String> crops) ->
                "this may be a plant that the model does not know; it knows " + String.join(", ", crops);
            case Explanation.UnknownAilment _ ->
                "this may be an ailment or a plant that the model does not know; ask your local extension service";
            case Explanation.Ambiguous(boolean cropIsFixed) ->
                "perhaps " + guesses(diagnosis, cropIsFixed)
                        + "; try a leaf with clearer signs, close up and in even light";
        };
    }

    public static String of(PlantVerdict verdict) {
        return switch (verdict.reason()) {
            case Reason.Agreed _ -> tally(verdict);
            case Reason.SeveralCrops(List<String> crops) ->
                "the leaves look like " + String.join(" and ", crops)
                        + "; choose the plant's crop, and diagnose them again";
            case Reason.SeveralAilments _ -> tally(verdict) + "; the plant may have more than one ailment";
            case Reason.Suspected _ -> "a leaf may have " + verdict.label() + "; try one with clearer signs";
            case Reason.NoneDiagnosed _ -> "no leaf could be diagnosed";
            case Reason.OthersMayBeSick(long count, boolean undiagnosed) ->
                tally(verdict) + "; " + count + (undiagnosed ? " could not be diagnosed, and" : "") + " may be sick";
        };
    }

    public static String of(Fallback fallback) {
        return "%s, which knows only %s leaves on a plain surface, answers in place of %s, as %s"
                .formatted(
                        fallback.used().name(),
                        fallback.used().crops().getFirst(),
                        fallback.usual().name(),
                        Failures.describe(fallback.cause()));
    }

    /** The label, with its probability where the model's owner releases scores. */
    public static String bestGuess(Diagnosis diagnosis) {
        return diagnosis.scores().isEmpty()
                ? String.valueOf(diagnosis.label())
                : Formats.score(diagnosis.scores().getFirst());
    }

    private static String guesses(Diagnosis diagnosis, boolean cropIsFixed) {
        return diagnosis.shortlist().isEmpty()
                ? bestGuess(diagnosis)
                : diagnosis.shortlist().stream()
                        .limit(GUESSES)
                        .map(each -> (cropIsFixed ? "" : each.crop() + " ")
                                + Formats.score(new Score(each.label(), each.probability())))
                        .collect(Collectors.joining(" or "));
    }

    private static String tally(PlantVerdict verdict) {
        return verdict.votes().entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(vote -> vote.getKey() + " on " + vote.getValue())
                .collect(Collectors.joining(
                        ", ", "of " + verdict.leaves() + (verdict.leaves() == 1 ? " leaf: " : " leaves: "), ""));
    }
}
