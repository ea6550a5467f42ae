package leafveil.models.training;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import leafveil.models.plan.Calibration;
import leafveil.models.weights.Model;

/** Fits, on held-out photos, how far a model's scores can be believed. */
final class Calibrator {
    /** The share of leaves that may get a diagnosis that is wrong. */
    private static final double WRONG_SHARE = 0.0165;

    private static final double LEAST_THRESHOLD = 0.6;
    private static final double MOST_THRESHOLD = 0.99;

    /** A model's integer scores for a photo, and the truth. */
    static final class Trial {
        private final int[] scores;
        private final int label;

        Trial(int[] scores, int label) {
            this.scores = scores;
            this.label = label;
        }

        int guess() {
            return IntStream.range(0, scores.length)
                    .reduce((a, b) -> scores[b] > scores[a] ? b : a)
                    .orElseThrow();
        }

        boolean right() {
            return guess() == label;
        }
    }

    private Calibrator() {}

    /** Each example as it is. */
    static List<Trial> trials(Model model, List<Example> examples) {
        return examples.parallelStream()
                .map(example -> new Trial(model.evaluate(example.input()), example.label()))
                .toList();
    }

    /** Each example as it is, and once more in a random scene. */
    static Calibration fit(Model model, List<Trial> plain, List<Example> examples) {
        List<Trial> trials = new ArrayList<>(plain);
        trials.addAll(IntStream.range(0, examples.size())
                .parallel()
                .mapToObj(i -> new Trial(
                        model.evaluate(examples.get(i).restaged(new SplittableRandom(i), true)),
                        examples.get(i).label()))
                .toList());
        return fit(trials, model.plan().calibration().scoreStep());
    }

    /** Temperature scaling, then the lowest threshold that keeps wrong diagnoses rare. The last class is no diagnosis. */
    static Calibration fit(List<Trial> trials, double trainedStep) {
        Calibration scaled = IntStream.rangeClosed(-60, 60)
                .mapToObj(notch -> new Calibration(trainedStep * Math.pow(1.02, notch), 0))
                .min(Comparator.comparingDouble(candidate -> surprise(trials, candidate)))
                .orElseThrow();
        double threshold = trials.stream()
                .filter(trial -> !trial.right() && trial.guess() != trial.scores.length - 1)
                .map(trial -> Math.nextUp(scaled.probabilities(trial.scores)[trial.guess()]))
                .sorted(Comparator.reverseOrder())
                .skip((long) (WRONG_SHARE * trials.size()))
                .findFirst()
                .orElse(0.0);
        return new Calibration(scaled.scoreStep(), Math.clamp(threshold, LEAST_THRESHOLD, MOST_THRESHOLD));
    }

    private static double surprise(List<Trial> trials, Calibration calibration) {
        return trials.stream()
                .mapToDouble(trial -> -Math.log(calibration.probabilities(trial.scores)[trial.label]))
                .sum();
    }
}
