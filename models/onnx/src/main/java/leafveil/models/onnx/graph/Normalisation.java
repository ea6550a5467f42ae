package leafveil.models.onnx.graph;

import java.util.List;
import java.util.stream.Stream;
import leafveil.models.spec.Plan;

/**
 * How a network wants its pixels: from 0 to {@code white}, less the mean, over the deviation.
 *
 * @param means one for all channels, or for red, green and blue; {@code deviations} likewise
 */
public record Normalisation(double white, List<Double> means, List<Double> deviations) {
    public Normalisation {
        means = List.copyOf(means);
        deviations = List.copyOf(deviations);
        if (!Stream.concat(deviations.stream(), Stream.of(white)).allMatch(value -> value > 0 && Double.isFinite(value))
                || !means.stream().allMatch(Double::isFinite)) {
            throw new IllegalArgumentException(
                    "the means must be numbers, and the deviations and white must be above 0");
        }
    }

    boolean fits(int channels) {
        return Stream.of(means, deviations).allMatch(values -> values.size() == 1 || values.size() == channels);
    }

    double gain(int channel) {
        return white / Plan.INPUT_MAX / deviations.get(channel % deviations.size());
    }

    double offset(int channel) {
        return -means.get(channel % means.size()) / deviations.get(channel % deviations.size());
    }
}
