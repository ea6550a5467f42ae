package leafveil.protocol.api;

import java.io.IOException;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.WireCode;

/** The protocol that a model is served by. The server announces it right after the handshake. */
public enum ProtocolId implements WireCode {
    DELPHI(0),
    CKKS(1);

    private final int code;

    ProtocolId(int code) {
        this.code = code;
    }

    @Override
    public int code() {
        return code;
    }

    public void announce(Channel channel) throws IOException {
        channel.send(new byte[] {(byte) code});
    }

    public static ProtocolId receive(Channel channel) throws IOException {
        return WireCode.decode(ProtocolId.class, channel.receive(1)[0], "a protocol");
    }
}
