package leafveil.protocol.delphi.client;

import java.io.IOException;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtReceiver;
import leafveil.crypto.ot.SilentOtReceiver;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import org.jspecify.annotations.Nullable;

/** The client's oblivious transfers on one connection. */
public final class ClientOt {
    private final Channel channel;
    private final OtReceiver extended;
    private @Nullable SilentOtReceiver silent;

    public ClientOt(Channel channel) throws IOException {
        this.channel = channel;
        var offer = new BaseOt.Offer();
        channel.send(offer.message());
        extended = new OtReceiver(channel, offer.complete(channel.receive(BaseOt.CHOICES_BYTES)));
    }

    OtReceiver extended() {
        return extended;
    }

    SilentOtReceiver silent() throws IOException {
        if (silent == null) {
            channel.begin(ProtocolStep.SET_UP, 0);
            silent = new SilentOtReceiver(channel, extended);
            // The server says when it is ready, which sets this time apart from the first stage's.
            channel.receive(0);
        }
        return silent;
    }
}
