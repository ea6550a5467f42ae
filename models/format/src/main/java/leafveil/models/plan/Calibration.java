package leafveil.models.plan;

import java.util.Arrays;

/**
 * How to read a model's integer scores.
 *
 * @param scoreStep the logit that one unit stands for
 * @param sureFrom the probability from which the best class counts as a diagnosis
 */
public record Calibration(double scoreStep, double sureFrom) {
    public Calibration {
        Require.that(scoreStep > 0 && Double.isFinite(scoreStep), "the score step is not a positive number");
        Require.that(sureFrom >= 0 && sureFrom <= 1, "the threshold for a diagnosis is not a probability");
    }

    public double[] probabilities(int[] scores) {
        return softmax(
                Arrays.stream(scores).mapToDouble(score -> score * scoreStep).toArray());
    }

    public static double[] softmax(double[] logits) {
        double best = Arrays.stream(logits).max().orElseThrow();
        double[] weights =
                Arrays.stream(logits).map(logit -> Math.exp(logit - best)).toArray();
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }
}
