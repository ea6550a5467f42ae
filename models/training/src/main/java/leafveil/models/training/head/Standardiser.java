package leafveil.models.training.head;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.training.data.Embedding;

/** Centres the pooled features and scales them alike, so that a vector's length is about 1. */
final class Standardiser {
    static final int SIZE = BackboneFeatures.POOLED.size();

    private final double[] mean = new double[SIZE];
    private final double[] gain = new double[SIZE];

    Standardiser(List<Embedding> views, ToDoubleFunction<Embedding> weightOf) {
        double total = views.stream().mapToDouble(weightOf).sum();
        double[] squares = new double[SIZE];
        for (Embedding view : views) {
            double fraction = weightOf.applyAsDouble(view) / total;
            for (int i = 0; i < SIZE; i++) {
                mean[i] += fraction * view.pooled(i);
                squares[i] += fraction * view.pooled(i) * view.pooled(i);
            }
        }
        // One step more keeps a channel that hardly varies from amplifying its rounding.
        Arrays.setAll(gain, i -> 1 / ((Math.sqrt(Math.max(0, squares[i] - mean[i] * mean[i])) + 1) * Math.sqrt(SIZE)));
    }

    double valueOf(Embedding view, int index) {
        return (view.pooled(index) - mean[index]) * gain[index];
    }

    /** A score of the standardised features, as one of the bytes. */
    LinearScore onBytes(double[] weights, double bias) {
        double[] scaled =
                IntStream.range(0, SIZE).mapToDouble(i -> weights[i] * gain[i]).toArray();
        return new LinearScore(
                scaled,
                bias
                        - IntStream.range(0, SIZE)
                                .mapToDouble(i -> scaled[i] * mean[i])
                                .sum());
    }
}
