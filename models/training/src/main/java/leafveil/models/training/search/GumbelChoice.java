package leafveil.models.training.search;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.spec.Calibration;
import leafveil.models.training.learning.NetworkTrainer;
import leafveil.models.training.learning.Objective;
import leafveil.models.training.learning.TrainingLoop;
import leafveil.models.training.learning.TrainingStep;

/**
 * Picks one of several networks with the straight-through Gumbel-softmax. Each step trains one, drawn as a one-hot
 * vector, and the gradient of its loss reaches the logits as if that vector had been the softmax.
 */
final class GumbelChoice implements TrainingLoop.Trainable {
    private static final double FIRST_TEMPERATURE = 10;
    private static final double LAST_TEMPERATURE = 0.1;
    private static final double RATE = 2;
    private static final float BASELINE_RATE = 0.1f;

    private final List<NetworkTrainer> candidates;
    private final float[] logits;

    /** The recent mean loss, which stands in for those of the networks that were not drawn. */
    private final float[] baseline = new float[1];

    GumbelChoice(List<FloatNetwork> networks, long seed) {
        candidates = networks.stream()
                .map(network -> new NetworkTrainer(network, seed))
                .toList();
        logits = new float[networks.size()];
    }

    @Override
    public List<float[]> state() {
        return Stream.concat(Stream.of(logits, baseline), candidates.stream().flatMap(each -> each.state().stream()))
                .toList();
    }

    @Override
    public float learn(TrainingStep step) {
        double temperature = FIRST_TEMPERATURE * Math.pow(LAST_TEMPERATURE / FIRST_TEMPERATURE, step.progress());
        double[] noisy = IntStream.range(0, logits.length)
                .mapToDouble(i -> (logits[i] - Math.log(step.random().nextExponential())) / temperature)
                .toArray();
        int drawn = largest(i -> noisy[i]);
        float loss = candidates.get(drawn).learn(step, Objective.PLAIN);
        if (step.mayChoose()) {
            double[] soft = Calibration.softmax(noisy);
            for (int i = 0; i < logits.length; i++) {
                double slope = ((i == drawn ? 1 : 0) - soft[i]) * soft[drawn] / temperature;
                logits[i] -= (float) (RATE * (loss - baseline[0]) * slope);
            }
        }
        baseline[0] += BASELINE_RATE * (loss - baseline[0]);
        return loss;
    }

    /** The index of the likeliest network. */
    int best() {
        return largest(i -> logits[i]);
    }

    private int largest(IntToDoubleFunction value) {
        return IntStream.range(0, logits.length)
                .boxed()
                .max(Comparator.comparingDouble(value::applyAsDouble))
                .orElseThrow();
    }

    @Override
    public String report() {
        return IntStream.range(0, logits.length)
                .mapToObj(i -> String.format(Locale.ROOT, "%.2f", logits[i]))
                .collect(Collectors.joining(" ", "logits ", ""));
    }
}
