package leafveil.models.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import leafveil.models.compiler.Calibrator.Trial;
import leafveil.models.plan.Calibration;
import org.junit.jupiter.api.Test;

class CalibratorTest {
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

        Calibration fitted = Calibrator.fit(trials, 0.02, 2);

        assertThat(fitted.scoreStep()).isCloseTo(truth.scoreStep(), withinPercentage(8));
        int wronglySure = 0;
        for (int i = 0; i < trials.size(); i++) {
            Trial trial = trials.get(i);
            wronglySure +=
                    !trial.right() && fitted.probabilities(scores.get(i))[trial.guess()] >= fitted.sureFrom() ? 1 : 0;
        }
        assertThat((double) wronglySure / trials.size()).isBetween(0.012, 0.0166);
    }
}
