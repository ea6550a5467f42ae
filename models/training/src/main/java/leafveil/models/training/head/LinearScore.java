package leafveil.models.training.head;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.training.data.Embedding;

/** A linear function of some bytes, in logits. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LinearScore(double[] weights, double bias) {
    static LinearScore constant(int size, double value) {
        return new LinearScore(new double[size], value);
    }

    static LinearScore mean(List<LinearScore> scores) {
        return scores.stream().reduce(LinearScore::plus).orElseThrow().times(1.0 / scores.size());
    }

    LinearScore plus(LinearScore other) {
        return new LinearScore(
                IntStream.range(0, weights.length)
                        .mapToDouble(i -> weights[i] + other.weights[i])
                        .toArray(),
                bias + other.bias);
    }

    LinearScore times(double factor) {
        return new LinearScore(
                Arrays.stream(weights).map(weight -> weight * factor).toArray(), bias * factor);
    }

    /** For a score of the pooled features. */
    double of(Embedding view) {
        double sum = bias;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * view.pooled(i);
        }
        return sum;
    }
}
