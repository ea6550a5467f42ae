package leafveil.inference.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import leafveil.crypto.rlwe.Polynomial;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Link;
import leafveil.models.plan.Shape;
import leafveil.models.plan.Stage;
import leafveil.models.weights.Weights;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FactorMemoryTest {
    @ParameterizedTest
    @CsvSource({"PT1H, true", "PT0S, false"})
    void stagesShareOneBudgetAndOnlyThoseAtRestGiveWay(Duration rest, boolean firstKeepsIt) {
        var memory = new FactorMemory(Polynomial.MEMORY_BYTES, rest);
        var stage = new Stage(1, List.of(Link.dense(0, new Shape(1, 1, 1))), 2, 10, new Activation.None());
        var weights = new Weights(new int[][] {{1}}, new int[1]);
        var first = new Factors(new Packing(stage), weights, memory);
        var second = new Factors(new Packing(stage), weights, memory);

        first.claimMemory();
        second.claimMemory();
        assertThat(first.room() + second.room()).as("at the first use").isZero();

        first.claimMemory();
        Polynomial kept = first.get(0, 0);
        second.claimMemory();

        assertThat(first.get(0, 0) == kept).isEqualTo(firstKeepsIt);
        assertThat(first.room() + second.room()).isOne();
    }
}
