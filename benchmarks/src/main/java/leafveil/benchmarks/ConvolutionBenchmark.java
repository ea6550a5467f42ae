package leafveil.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import leafveil.crypto.Prg;
import leafveil.models.spec.Stage;
import leafveil.models.weights.Model;
import leafveil.models.zoo.ReferenceNetwork;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The reference network's third stage, 64 channels to 64 on 16 by 16, on all cores. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ConvolutionBenchmark extends Timed {
    private static final int STAGE = 2;

    private final Model model = ReferenceNetwork.create();
    private final Stage stage = model.plan().stages().get(STAGE);
    private final List<int[]> masks = IntStream.rangeClosed(0, STAGE)
            .mapToObj(tensor -> Prg.fresh().ints(model.plan().shapeOf(tensor).size()))
            .toList();

    /** As the server does it online. */
    @Benchmark
    public int[] onShares() {
        return model.weights(STAGE).apply(stage, masks);
    }
}
