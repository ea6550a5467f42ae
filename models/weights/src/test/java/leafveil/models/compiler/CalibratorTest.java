package leafveil.models.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.spec.Activation;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.ConvSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.models.weights.Weights;
import org.junit.jupiter.api.Test;

class CalibratorTest {
    @Test
    void anotherCropMustBeEightTimesAsLikelyToWin() {
        Model calibrated = Calibrator.calibrated(pixelModel(), List.of(new Trial(new int[] {99, 0}, 0)), List.of());

        double[] tied = calibrated.plan().calibration().probabilities(calibrated.evaluate(new int[] {0}));
        assertThat(tied[0] / tied[1]).isCloseTo(8, withinPercentage(2));
    }

    @Test
    void theCorrectionShrinksUntilOtherCropsAreNotDiagnosed() {
        Model calibrated = Calibrator.calibrated(
                pixelModel(),
                List.of(new Trial(new int[] {99, 0}, 0)),
                List.of(List.of(), List.of(new Trial(new int[] {20, 0}, 1))));

        Calibration calibration = calibrated.plan().calibration();
        assertThat(calibration.probabilities(calibrated.evaluate(new int[] {20}))[0])
                .isLessThan(calibration.sureFrom());
        assertThat(calibration.probabilities(calibrated.evaluate(new int[] {30}))[0])
                .isGreaterThan(calibration.sureFrom());
    }

    /** Its crop's score is the pixel, and the other's is zero. */
    private static Model pixelModel() {
        var pixel = new Shape(1, 1, 1);
        var builder = new Model.Builder(pixel);
        builder.add(
                List.of(ConvSpec.dense(0, pixel)),
                new Weights(new int[][] {{1}, {0}}, new int[2]),
                new Activation.None());
        return builder.build(new ModelMetadata("m", "c", "f", "i", List.of("well", ModelMetadata.OTHER)), 0.01);
    }

    @Test
    void itFindsAPlantedTemperatureAndKeepsWrongDiagnosesRare() {
        var random = new Random(1);
        var truth = new Calibration(0.01, 0);
        List<int[]> scores = new ArrayList<>();
        List<Trial> trials = new ArrayList<>();
        while (trials.size() < 8000) {
            scores.add(new int[] {(int) random.nextGaussian(0, 500), 0, -5000});
            trials.add(new Trial(
                    scores.getLast(), random.nextDouble() < truth.probabilities(scores.getLast())[0] ? 0 : 1));
        }

        Calibration fitted = Calibrator.withThreshold(Calibrator.scaled(trials, 0.02), trials, 2);

        assertThat(fitted.scoreStep()).isCloseTo(truth.scoreStep(), withinPercentage(8));
        int wronglySure = 0;
        for (int i = 0; i < trials.size(); i++) {
            Trial trial = trials.get(i);
            wronglySure +=
                    !trial.right() && fitted.probabilities(scores.get(i))[trial.guess()] >= fitted.sureFrom() ? 1 : 0;
        }
        assertThat((double) wronglySure / trials.size()).isBetween(0.015, 0.02);
    }
}
