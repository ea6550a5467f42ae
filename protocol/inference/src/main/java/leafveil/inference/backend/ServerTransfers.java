package leafveil.inference.backend;

import java.io.IOException;
import leafveil.crypto.Delta;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtSender;
import leafveil.crypto.ot.SilentSender;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;
import org.jspecify.annotations.Nullable;

/** The server's oblivious transfers on one connection. */
public final class ServerTransfers {
    private final Channel channel;
    private final OtSender extended;
    private @Nullable SilentSender silent;

    public ServerTransfers(Channel channel) throws IOException {
        this.channel = channel;
        Delta delta = Delta.generate();
        var choice = new BaseOt.Choice(delta, channel.receive(BaseOt.OFFER_BYTES));
        channel.send(choice.message());
        extended = new OtSender(channel, delta, choice.complete());
    }

    public Delta delta() {
        return extended.delta();
    }

    OtSender extended() {
        return extended;
    }

    SilentSender silent() throws IOException {
        if (silent == null) {
            channel.begin(Step.SET_UP, 0);
            silent = new SilentSender(channel, extended);
            channel.send(new byte[0]);
        }
        return silent;
    }
}
