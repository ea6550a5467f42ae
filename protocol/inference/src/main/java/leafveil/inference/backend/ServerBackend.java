package leafveil.inference.backend;

import java.io.IOException;
import leafveil.inference.ticket.ServerTicket;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Channel;

/** The server's half of a back end. */
public interface ServerBackend {
    static ServerBackend of(Backend backend, Channel channel) {
        return switch (backend) {
            case GC -> new GarbledServer(channel);
            case OT -> new SharedServer(channel);
        };
    }

    /** Offline: what the server has to keep, beside the ticket's secrets. */
    byte[] prepare(ServerTransfers transfers, ServerTicket ticket, Chunk chunk) throws IOException;

    /** Online: the server's share of the chunk's outputs, given its share of the stage's values. */
    int[] evaluate(ServerTicket ticket, Chunk chunk, byte[] kept, int[] share) throws IOException;
}
