package leafveil.protocol.delphi.server;

import java.io.IOException;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.circuits.Chunk;

/** The server's half of a back end. */
public interface ServerBackend {
    static ServerBackend of(Backend backend, Channel channel) {
        return switch (backend) {
            case GC -> new GarbledServer(channel);
            case OT -> new GmwServer(channel);
        };
    }

    /** Runs a chunk's offline phase, and returns what the server has to keep beside the ticket's secrets. */
    byte[] prepare(ServerOt ot, ServerTicket ticket, Chunk chunk) throws IOException;

    /** Online: the server's share of the chunk's outputs, given its share of the stage's values. */
    int[] evaluate(ServerTicket ticket, Chunk chunk, byte[] kept, int[] share) throws IOException;
}
