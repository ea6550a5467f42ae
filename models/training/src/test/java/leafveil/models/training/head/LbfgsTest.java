package leafveil.models.training.head;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LbfgsTest {
    @Test
    void itFindsTheMinimumOfABadlyScaledBowl() {
        float[] found = Lbfgs.minimise(
                (point, gradient) -> {
                    double loss = 0;
                    for (int i = 0; i < point.length; i++) {
                        double steepness = Math.pow(2, i);
                        loss += steepness * Math.pow(point[i] - i, 2);
                        gradient[i] = (float) (2 * steepness * (point[i] - i));
                    }
                    return loss;
                },
                10,
                100,
                _ -> {});

        assertThat(found).containsExactly(new float[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, within(1e-2f));
    }
}
