package leafveil.protocol.ckks.server;

import java.io.IOException;
import leafveil.crypto.ckks.CkksEvaluator;
import leafveil.crypto.ckks.CkksParameters;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.models.weights.encoder.Encoder;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.ProtocolId;
import leafveil.protocol.api.ServerProtocol;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.ckks.DiagonalEncoding;

/** An encoder as a {@link ServerProtocol}, shared by all its connections. */
public final class CkksServerProtocol implements ServerProtocol {
    /** In a block: its input, the queries and values whole and by head, or two forms of the hidden layer. */
    private static final int MATRICES_HELD = 8;

    private final Encoder encoder;
    private final ModelSpec spec;
    private final CkksParameters parameters;

    public CkksServerProtocol(Encoder encoder, OutputPolicy policy) {
        this.encoder = encoder;
        spec = encoder.spec(policy);
        parameters = DiagonalEncoding.parametersFor(encoder.spec());
    }

    @Override
    public ModelSpec spec() {
        return spec;
    }

    @Override
    public ProtocolId id() {
        return ProtocolId.CKKS;
    }

    @Override
    public boolean isChecked(Request request) {
        return false;
    }

    @Override
    public Memory memoryFor(Request request) {
        long ciphertexts =
                PatchTokens.FEATURES + (long) MATRICES_HELD * encoder.spec().width();
        // The client's keys take five times their packed size once they are unpacked.
        return new Memory(parameters.ciphertextBytes() * ciphertexts, 5L * CkksEvaluator.keyBytes(parameters));
    }

    @Override
    public Handler open(Channel channel, ClientAccount account) throws IOException {
        return new CkksServer(channel, encoder, parameters);
    }
}
