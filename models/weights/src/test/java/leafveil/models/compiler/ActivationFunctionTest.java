package leafveil.models.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ActivationFunctionTest {
    /** The bounds that the manual states, over inputs of any size. */
    @ParameterizedTest
    @CsvSource({"SIGMOID, 6, 0.019", "TANH, 6, 0.037", "SIGMOID, 8, 0.0092", "TANH, 8, 0.019"})
    void aSmoothCurveStaysWithinItsStatedError(ActivationFunction curve, int bits, double bound) {
        assertThat(curve.smooth(bits).error(curve::at, -20, 20)).isBetween(0.8 * bound, bound);
    }

    @ParameterizedTest
    @EnumSource(names = {"RELU", "LEAKY", "SQUARE"})
    void theOthersAreOffByTheirStepsAlone(ActivationFunction curve) {
        QuantisedActivation fit = curve.trained();
        double reach = curve.reach() - fit.step();
        double steepest = curve == ActivationFunction.SQUARE ? 2 * reach : 1;

        assertThat(fit.error(curve::at, -reach, reach)).isLessThan(steepest * fit.step() / 2 + fit.outputStep());
        assertThat(fit.at(0)).isCloseTo(0, within(0.003));
    }
}
