package leafveil.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import leafveil.crypto.Seed;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Stage;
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
    private final List<int[]> masks = new ClientTicket(Backend.GC, Seed.fresh()).masks(model.plan());

    /** As the server does it online. */
    @Benchmark
    public int[] onShares() {
        return model.weights(STAGE).apply(stage, masks);
    }
}
