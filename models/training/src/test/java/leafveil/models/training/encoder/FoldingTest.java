package leafveil.models.training.encoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.encoder.Tokens;
import leafveil.models.plan.Calibration;
import leafveil.models.plan.Identity;
import leafveil.models.training.data.Sample;
import leafveil.models.training.learning.Batch;
import leafveil.models.training.learning.Torch;
import org.junit.jupiter.api.Test;

class FoldingTest {
    @Test
    void theFoldedEncoderGivesTheLogitsOfTheTrainedOne() {
        var random = new Random(1);
        var identity = new Identity("test", "none", "encoder", "random", List.of("a", "b", "c"));
        var layers = new Layers(new EncoderPlan(identity, new Calibration(1, 1), 8, 2, 2, 30), 1);
        layers.arrays.forEach(array ->
                IntStream.range(0, array.length).forEach(i -> array[i] += (float) random.nextGaussian(0, 0.1)));
        layers.blocks.getFirst().attention().gains()[0] *= -1;
        int[] input = random.ints(Tokens.GRID.size(), 96, 160).toArray();

        double[] folded = layers.folded().logits(input);

        try (NDManager manager = Torch.newManager()) {
            double[] trained = new Pass(manager, layers, false)
                    .logits(Batch.plain(Tokens.GRID, List.of(Sample.of(input, Tokens.GRID, 0))))
                    .toType(DataType.FLOAT64, true)
                    .toDoubleArray();
            assertThat(folded).containsExactly(trained, within(1e-3)).doesNotContain(new double[] {0}, within(0.01));
        }
        assertThat(layers.folded().depth() + layers.levelsFolded()).isEqualTo(30);
    }
}
