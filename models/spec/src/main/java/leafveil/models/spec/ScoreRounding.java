package leafveil.models.spec;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Scores as a person can use them: each one's gap below the best, in steps of at most an eighth of a logit, and nothing
 * of a class that is six logits behind. Exact scores would give a linear layer away in as many answers as it has inputs.
 *
 * @param limit the gap that stands for all larger ones
 * @param ceiling the score that gaps are counted from, where each class has a sigmoid and only its own score matters
 */
public record ScoreRounding(int shift, int limit, OptionalInt ceiling) {
    private static final double MAX_STEP_LOGITS = 0.125;
    private static final double FAR_LOGITS = 6;

    public static ScoreRounding of(Plan plan) {
        Calibration calibration = plan.calibration();
        int bits = plan.stages().getLast().ringBits();
        int shift = Math.clamp(Math.getExponent(MAX_STEP_LOGITS / calibration.scoreStep()), 0, bits - 1);
        double far = FAR_LOGITS / calibration.scoreStep();
        long limit = (long) Math.ceil(Math.scalb(calibration.sigmoid() ? 2 * far : far, -shift));
        return new ScoreRounding(
                shift,
                (int) Math.min(limit, 1L << (bits - shift)),
                calibration.sigmoid()
                        ? OptionalInt.of((int) Math.min(far, (double) ((1L << (bits - 1)) - 1)))
                        : OptionalInt.empty());
    }

    /** What a client is told of exact scores. */
    public List<Integer> rounded(List<Integer> scores, int best) {
        long top = ceiling.orElse(scores.get(best));
        return scoresOf(
                scores.stream()
                        .map(score -> Math.clamp((top - score) >> shift, 0, limit))
                        .toList(),
                best);
    }

    /** Each score is the middle of its step, and that of a class far behind gives it no probability. */
    public List<Integer> scoresOf(List<Integer> gaps, int best) {
        return IntStream.range(0, gaps.size())
                .mapToObj(label -> {
                    if (label == best && ceiling.isEmpty()) {
                        return 0;
                    }
                    // One unit keeps the best class ahead of others in its step.
                    long middle = ceiling.orElse(0)
                            - ((long) gaps.get(label) << shift)
                            - (1L << shift) / 2
                            + (label == best ? 1 : 0);
                    return gaps.get(label) >= limit && label != best
                            ? Integer.MIN_VALUE
                            : Math.clamp(middle, Integer.MIN_VALUE, Integer.MAX_VALUE);
                })
                .toList();
    }
}
