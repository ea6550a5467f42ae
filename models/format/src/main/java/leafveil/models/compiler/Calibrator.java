package leafveil.models.compiler;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Plan;

/** Fits, on held-out photos, how far a model's scores can be believed. */
public final class Calibrator {
    /** The share of leaves that may get a diagnosis that is wrong. */
    private static final double WRONG_SHARE = 0.0165;

    private static final double LEAST_THRESHOLD = 0.6;
    private static final double MOST_THRESHOLD = 0.99;

    /** A model's integer scores for a photo, and the truth. */
    public static final class Trial {
        private final int[] scores;
        private final int label;

        public Trial(int[] scores, int label) {
            this.scores = scores;
            this.label = label;
        }

        public int guess() {
            return IntStream.range(0, scores.length)
                    .reduce((a, b) -> scores[b] > scores[a] ? b : a)
                    .orElseThrow();
        }

        public boolean right() {
            return guess() == label;
        }
    }

    private Calibrator() {}

    /** Temperature scaling, then the lowest threshold that keeps wrong diagnoses rare. */
    public static Calibration fit(List<Trial> trials, Plan plan) {
        return fit(
                trials,
                plan.calibration().scoreStep(),
                plan.identity().classes().indexOf(Identity.OTHER));
    }

    /** A guess of the class {@code other} is no diagnosis. */
    static Calibration fit(List<Trial> trials, double trainedStep, int other) {
        Calibration scaled = IntStream.rangeClosed(-60, 60)
                .mapToObj(notch -> new Calibration(trainedStep * Math.pow(1.02, notch), 0))
                .min(Comparator.comparingDouble(candidate -> surprise(trials, candidate)))
                .orElseThrow();
        double threshold = trials.stream()
                .filter(trial -> !trial.right() && trial.guess() != other)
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
