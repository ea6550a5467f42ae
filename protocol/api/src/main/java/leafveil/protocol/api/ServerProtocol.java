package leafveil.protocol.api;

import java.io.IOException;
import leafveil.crypto.InvalidMessageException;
import leafveil.models.spec.ModelSpec;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.session.Request;

/** The server's side of a private inference protocol, for one model. All its connections share it. */
public interface ServerProtocol {
    /** Serves the requests of one connection. */
    interface Handler {
        /** Throws a {@link ServerException} where the client waits to be accepted, and is to be refused. */
        void serve(Request request) throws IOException;
    }

    /**
     * An estimate of the memory that a request needs.
     *
     * @param workingBytes held while it runs
     * @param keyBytes held from then on, until the connection ends
     */
    record Memory(long workingBytes, long keyBytes) {}

    ProtocolId id();

    ModelSpec spec();

    /** Whether a client that deviates in this request gets a right answer or none. */
    boolean isChecked(Request request) throws InvalidMessageException;

    Memory memoryFor(Request request) throws InvalidMessageException;

    /** Sends the model's spec to a new client. */
    Handler open(Channel channel, ClientAccount account) throws IOException;
}
