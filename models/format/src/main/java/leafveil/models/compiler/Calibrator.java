package leafveil.models.compiler;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.weights.Model;

/** Fits, on held-out photos, how far a model's scores can be believed. */
public final class Calibrator {
    /** A logit. Training shows other crops far more often than users do, taken to be eight times. */
    public static final double OTHER_HANDICAP = Math.log(8);

    /** The share of leaves that may get a diagnosis that is wrong. */
    private static final double WRONG_SHARE = 0.02;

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

    /** A calibration, and the units by which the score of {@link Identity#OTHER} is to be lowered. */
    public record Fitted(Calibration calibration, int handicap) {}

    public static Model calibrated(Model model, List<Trial> trials) {
        Identity identity = model.plan().identity();
        Fitted fitted = fit(identity, trials, model.plan().calibration().scoreStep());
        int other = identity.classes().indexOf(Identity.OTHER);
        return (other < 0 ? model : model.withScoreRaised(other, -fitted.handicap)).with(fitted.calibration);
    }

    /** Scales the scores, handicaps {@link Identity#OTHER}, and sets the threshold. Changes the trials' scores to match. */
    public static Fitted fit(Identity identity, List<Trial> trials, double trainedStep) {
        Calibration scaled = scaled(trials, trainedStep);
        int other = identity.classes().indexOf(Identity.OTHER);
        int handicap = (int) Math.round(OTHER_HANDICAP / scaled.scoreStep());
        if (other >= 0) {
            trials.forEach(trial -> trial.scores[other] -= handicap);
        }
        return new Fitted(withThreshold(scaled, trials, other), handicap);
    }

    /** Temperature scaling. */
    static Calibration scaled(List<Trial> trials, double trainedStep) {
        return IntStream.rangeClosed(-60, 60)
                .mapToObj(notch -> new Calibration(trainedStep * Math.pow(1.02, notch), 0))
                .min(Comparator.comparingDouble(candidate -> surprise(trials, candidate)))
                .orElseThrow();
    }

    /** The lowest threshold that keeps wrong diagnoses rare. A guess of the class {@code other} is no diagnosis. */
    public static Calibration withThreshold(Calibration scaled, List<Trial> trials, int other) {
        double threshold = trials.stream()
                .filter(trial -> !trial.right() && trial.guess() != other)
                .map(trial -> Math.nextUp(scaled.probabilities(trial.scores)[trial.guess()]))
                .sorted(Comparator.reverseOrder())
                .skip((long) (WRONG_SHARE * trials.size()))
                .findFirst()
                .orElse(0.0);
        return scaled.withThreshold(Math.clamp(threshold, LEAST_THRESHOLD, MOST_THRESHOLD));
    }

    private static double surprise(List<Trial> trials, Calibration calibration) {
        return trials.stream()
                .mapToDouble(trial -> -Math.log(calibration.probabilities(trial.scores)[trial.label]))
                .sum();
    }
}
