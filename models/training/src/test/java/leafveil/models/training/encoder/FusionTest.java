package leafveil.models.training.encoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import leafveil.models.spec.Calibration;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.training.data.Sample;
import leafveil.models.training.learning.Minibatch;
import leafveil.models.training.learning.Torch;
import org.junit.jupiter.api.Test;

class FusionTest {
    @Test
    void theFoldedEncoderGivesTheLogitsOfTheTrainedOne() {
        var random = new Random(1);
        var metadata = new ModelMetadata("test", "none", "encoder", "random", List.of("a", "b", "c"));
        var layers = new EncoderLayers(new CkksModelSpec(metadata, new Calibration(1, 1), 8, 2, 2, 30), 1);
        layers.arrays.forEach(array ->
                IntStream.range(0, array.length).forEach(i -> array[i] += (float) random.nextGaussian(0, 0.1)));
        layers.blocks.getFirst().attention().gains()[0] *= -1;
        int[] input = random.ints(LeafGridSpec.SHAPE.size(), 96, 160).toArray();

        double[] fused = layers.fused().logits(input);

        try (NDManager manager = Torch.newManager()) {
            double[] trained = new EncoderForwardPass(manager, layers, false)
                    .logits(Minibatch.plain(LeafGridSpec.SHAPE, List.of(Sample.of(input, LeafGridSpec.SHAPE, 0))))
                    .toType(DataType.FLOAT64, true)
                    .toDoubleArray();
            assertThat(fused).containsExactly(trained, within(1e-3)).doesNotContain(new double[] {0}, within(0.01));
        }
        assertThat(layers.fused().depth() + layers.levelsFused()).isEqualTo(30);
    }
}
