package leafveil.inference.backend;

import java.io.IOException;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtReceiver;
import leafveil.crypto.ot.SilentReceiver;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import org.jspecify.annotations.Nullable;

/** The client's oblivious transfers on one connection. */
public final class ClientTransfers {
    private final Channel channel;
    private final OtReceiver extended;
    private @Nullable SilentReceiver silent;

    public ClientTransfers(Channel channel) throws IOException {
        this.channel = channel;
        var offer = new BaseOt.Offer();
        channel.send(offer.message());
        extended = new OtReceiver(channel, offer.complete(channel.receive(BaseOt.CHOICES_BYTES)));
    }

    OtReceiver extended() {
        return extended;
    }

    SilentReceiver silent() throws IOException {
        if (silent == null) {
            channel.begin(Step.SET_UP, 0);
            silent = new SilentReceiver(channel, extended);
            // The server says when it is ready, which sets this time apart from the first stage's.
            channel.receive(0);
        }
        return silent;
    }
}
