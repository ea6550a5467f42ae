package leafveil.models.spec;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * How to read a model's integer scores.
 *
 * @param scoreStep the logit that one unit stands for
 * @param sureFrom the probability from which the best class counts as a diagnosis
 * @param sigmoid whether each class has its own sigmoid, in place of a softmax over all
 */
public record Calibration(double scoreStep, double sureFrom, boolean sigmoid) {
    public Calibration {
        Require.that(scoreStep > 0 && Double.isFinite(scoreStep), "the score step is not a positive number");
        Require.that(sureFrom >= 0 && sureFrom <= 1, "the threshold for a diagnosis is not a probability");
    }

    public Calibration(double scoreStep, double sureFrom) {
        this(scoreStep, sureFrom, false);
    }

    public Calibration withThreshold(double threshold) {
        return new Calibration(scoreStep, threshold, sigmoid);
    }

    public double[] probabilities(int[] scores) {
        DoubleStream logits = Arrays.stream(scores).mapToDouble(score -> score * scoreStep);
        return sigmoid ? logits.map(logit -> 1 / (1 + Math.exp(-logit))).toArray() : softmax(logits.toArray());
    }

    public static double[] softmax(double[] logits) {
        double best = Arrays.stream(logits).max().orElseThrow();
        double[] weights =
                Arrays.stream(logits).map(logit -> Math.exp(logit - best)).toArray();
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }
}
