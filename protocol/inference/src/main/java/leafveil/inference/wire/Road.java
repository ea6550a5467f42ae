package leafveil.inference.wire;

import java.io.IOException;
import java.util.List;
import leafveil.crypto.InvalidMessageException;

/** The protocol that a model is served by. The server names it straight after the greeting. */
public enum Road {
    DELPHI,
    ENCODER;

    public void announce(Channel channel) throws IOException {
        channel.sendValues(new int[] {List.of(values()).indexOf(this)}, Byte.SIZE);
    }

    public static Road receive(Channel channel) throws IOException {
        int index = channel.receiveValues(1, Byte.SIZE)[0];
        if (index >= values().length) {
            throw new InvalidMessageException("a protocol of an unknown kind");
        }
        return List.of(values()).get(index);
    }
}
