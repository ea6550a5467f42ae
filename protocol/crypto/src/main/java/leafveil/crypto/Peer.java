package leafveil.crypto;

import java.io.IOException;
import java.util.List;

/** The other party, as messages to and from it. */
public interface Peer {
    /** Returns once the message, and all before it, have left. */
    void send(byte[] message) throws IOException;

    /**
     * Sends messages asynchronously, so that both directions of a link can work at once. It first waits for earlier
     * ones.
     */
    void post(List<byte[]> messages) throws IOException;

    byte[] receive(int bytes) throws IOException;
}
