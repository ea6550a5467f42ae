package leafveil.inference.encoder;

import java.io.IOException;
import leafveil.crypto.ckks.Calculator;
import leafveil.crypto.ckks.Chain;
import leafveil.inference.Served;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Road;
import leafveil.models.encoder.Tokens;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Release;
import leafveil.models.weights.encoder.Encoder;

/** An encoder made ready to serve, shared by all its connections. */
public final class ServedEncoder implements Served {
    /** In a block: its input, the queries and values whole and by head, or two forms of the hidden layer. */
    private static final int MATRICES_HELD = 8;

    private final Encoder encoder;
    private final Profile profile;
    private final Chain chain;

    public ServedEncoder(Encoder encoder, Release release) {
        this.encoder = encoder;
        profile = encoder.profile(release);
        chain = new Chain(encoder.plan().scaleBits(), Tokens.COUNT);
    }

    @Override
    public Encoder model() {
        return encoder;
    }

    @Override
    public Profile profile() {
        return profile;
    }

    @Override
    public Road road() {
        return Road.ENCODER;
    }

    @Override
    public long workingBytes(Request request) {
        return chain.ciphertextBytes()
                * (Tokens.FEATURES + (long) MATRICES_HELD * encoder.plan().width());
    }

    /** The client's keys, unpacked. */
    @Override
    public long keptBytes(Request request) {
        return 5L * Calculator.keyBytes(chain);
    }

    @Override
    public Party open(Channel channel, TicketStore tickets) throws IOException {
        return new EncoderServer(channel, encoder, chain);
    }
}
