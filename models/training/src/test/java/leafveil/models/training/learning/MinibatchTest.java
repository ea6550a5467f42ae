package leafveil.models.training.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDManager;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import leafveil.models.compiler.Layer;
import leafveil.models.spec.Shape;
import leafveil.models.training.data.Sample;
import org.junit.jupiter.api.Test;

class MinibatchTest {
    @Test
    void mixedPhotosSwapRowsAndShareTheirClassesToMatch() {
        var shape = new Shape(1, 8, 8);
        byte[] light = new byte[shape.size()];
        Arrays.fill(light, (byte) 255);
        Minibatch batch = Minibatch.augmented(
                shape, List.of(new Sample(new byte[shape.size()], 0), new Sample(light, 1)), 1, new Random(1));

        float[] targets = batch.targets(2);

        assertThat(targets[1]).isEqualTo(targets[2]).isBetween(0.1f, 0.5f);
        assertThat(targets[0] + targets[1]).isCloseTo(1, within(1e-6f));
        try (NDManager manager = Torch.newManager()) {
            float[] means = batch.scaled(manager, new Layer.Input(1 / 255f, 0))
                    .positions()
                    .mean(new int[] {0})
                    .toFloatArray();
            assertThat(means).containsExactly(new float[] {targets[1], targets[3]}, within(0.15f));
        }
    }
}
