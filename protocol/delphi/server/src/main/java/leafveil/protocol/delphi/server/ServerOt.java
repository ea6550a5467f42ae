package leafveil.protocol.delphi.server;

import java.io.IOException;
import leafveil.crypto.Delta;
import leafveil.crypto.ot.BaseOt;
import leafveil.crypto.ot.OtSender;
import leafveil.crypto.ot.SilentOtSender;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import org.jspecify.annotations.Nullable;

/** The server's oblivious transfers on one connection. */
public final class ServerOt {
    private final Channel channel;
    private final OtSender extended;
    private @Nullable SilentOtSender silent;

    public ServerOt(Channel channel) throws IOException {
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

    SilentOtSender silent() throws IOException {
        if (silent == null) {
            channel.begin(ProtocolStep.SET_UP, 0);
            silent = new SilentOtSender(channel, extended);
            channel.send(new byte[0]);
        }
        return silent;
    }
}
