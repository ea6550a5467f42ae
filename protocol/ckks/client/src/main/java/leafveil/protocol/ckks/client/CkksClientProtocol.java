package leafveil.protocol.ckks.client;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.protocol.api.ClientProtocol;
import leafveil.protocol.api.Inference;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.MeteredChannel;
import org.jspecify.annotations.Nullable;

/** The encoder under CKKS as a {@link ClientProtocol}. All its work depends on the input, so it has no preprocessing. */
public final class CkksClientProtocol implements ClientProtocol {
    private final MeteredChannel channel;
    private final CkksClient client;

    public CkksClientProtocol(MeteredChannel channel) throws IOException {
        this.channel = channel;
        client = new CkksClient(channel);
    }

    @Override
    public CkksModelSpec spec() {
        return client.spec();
    }

    @Override
    public Inference infer(int[] input, @Nullable Consumer<Cost> progress) throws IOException {
        ModelOutput output =
                channel.measure(() -> client.classify(input), steps -> CkksCost.of(steps, spec()), progress);
        return new Inference(spec(), output, CkksCost.of(channel.takeCosts(), spec()));
    }
}
