package leafveil.inference.backend;

import java.io.DataInput;
import java.io.IOException;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Channel;

/** The client's half of a back end. */
public interface ClientBackend {
    static ClientBackend of(Backend backend, Channel channel) {
        return switch (backend) {
            case GC -> new GarbledClient(channel);
            case OT -> new SharedClient(channel);
        };
    }

    /** Offline, given the client's share of the stage's values. */
    Prepared prepare(ClientTransfers transfers, Chunk chunk, int[] share) throws IOException;

    /** What {@link Prepared#writeTo} wrote. */
    Prepared read(Chunk chunk, DataInput in) throws IOException;
}
