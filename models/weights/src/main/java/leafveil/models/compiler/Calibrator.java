package leafveil.models.compiler;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.weights.Model;

/** Fits a model's temperature and its threshold for a diagnosis, on held-out photos. */
public final class Calibrator {
    /**
     * The largest prior correction, in logits. Training shows other crops far more often than users do, taken to be eight times.
     */
    public static final double OTHER_PRIOR_LOGITS = Math.log(8);

    /** The fraction of leaves that may get a diagnosis that is wrong. */
    private static final double WRONG_FRACTION = 0.02;

    /** The fraction of other crops' leaves that may get a diagnosis. */
    private static final double OTHERS_DIAGNOSED_FRACTION = 0.012;

    private static final double PRIOR_STEP_LOGITS = 0.1;
    private static final double MIN_PRIOR_LOGITS = -4 * OTHER_PRIOR_LOGITS;
    private static final double MIN_THRESHOLD = 0.6;
    private static final double MAX_THRESHOLD = 0.99;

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

    /**
     * A calibration, and the prior correction: the units by which the score of {@link ModelMetadata#OTHER} is to be
     * lowered.
     */
    public record Fitted(Calibration calibration, int priorCorrection) {}

    public static Model calibrated(Model model, List<Trial> trials, List<List<Trial>> others) {
        ModelMetadata metadata = model.plan().metadata();
        Fitted fitted = fit(metadata, trials, others, model.plan().calibration().scoreStep());
        int other = metadata.classes().indexOf(ModelMetadata.OTHER);
        return (other < 0 ? model : model.withScoreRaised(other, -fitted.priorCorrection)).with(fitted.calibration);
    }

    /**
     * Fits the temperature, the prior correction and the threshold. The correction is the largest that leaves
     * {@code others}, the trials on each other crop, seldom diagnosed.
     */
    public static Fitted fit(ModelMetadata metadata, List<Trial> trials, List<List<Trial>> others, double trainedStep) {
        Calibration scaled = scaled(trials, trainedStep);
        int other = metadata.classes().indexOf(ModelMetadata.OTHER);
        for (double logits = OTHER_PRIOR_LOGITS; ; logits -= PRIOR_STEP_LOGITS) {
            int correction = (int) Math.round(logits / scaled.scoreStep());
            Calibration fitted = withThreshold(scaled, lowered(trials, other, correction), other);
            if (logits <= MIN_PRIOR_LOGITS
                    || others.stream().allMatch(crop -> seldomDiagnosed(lowered(crop, other, correction), fitted))) {
                return new Fitted(fitted, correction);
            }
        }
    }

    private static boolean seldomDiagnosed(List<Trial> others, Calibration calibration) {
        return others.stream()
                        .filter(trial -> !trial.right()
                                && calibration.probabilities(trial.scores)[trial.guess()] >= calibration.sureFrom())
                        .count()
                <= OTHERS_DIAGNOSED_FRACTION * others.size();
    }

    private static List<Trial> lowered(List<Trial> trials, int label, int units) {
        return trials.stream()
                .map(trial -> new Trial(
                        IntStream.range(0, trial.scores.length)
                                .map(i -> trial.scores[i] - (i == label ? units : 0))
                                .toArray(),
                        trial.label))
                .toList();
    }

    /** Temperature scaling. */
    static Calibration scaled(List<Trial> trials, double trainedStep) {
        return IntStream.rangeClosed(-60, 60)
                .mapToObj(notch -> new Calibration(trainedStep * Math.pow(1.02, notch), 0))
                .min(Comparator.comparingDouble(candidate -> negativeLogLikelihood(trials, candidate)))
                .orElseThrow();
    }

    /** The lowest threshold that keeps wrong diagnoses rare. A guess of the class {@code other} is no diagnosis. */
    public static Calibration withThreshold(Calibration scaled, List<Trial> trials, int other) {
        double threshold = trials.stream()
                .filter(trial -> !trial.right() && trial.guess() != other)
                .map(trial -> Math.nextUp(scaled.probabilities(trial.scores)[trial.guess()]))
                .sorted(Comparator.reverseOrder())
                .skip((long) (WRONG_FRACTION * trials.size()))
                .findFirst()
                .orElse(0.0);
        return scaled.withThreshold(Math.clamp(threshold, MIN_THRESHOLD, MAX_THRESHOLD));
    }

    private static double negativeLogLikelihood(List<Trial> trials, Calibration calibration) {
        return trials.stream()
                .mapToDouble(trial -> -Math.log(calibration.probabilities(trial.scores)[trial.label]))
                .sum();
    }
}
