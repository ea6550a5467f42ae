package leafveil.protocol.delphi.server;

import java.io.IOException;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.circuits.Chunk;

/** The server's half of a back end, for one phase or one streamed diagnosis. */
public interface ServerBackend {
    static ServerBackend of(Backend backend, Channel channel, DelphiServerProtocol model, ClientAccount account) {
        return switch (backend) {
            case GC -> new GarbledServer(channel, model, account);
            case OT -> new GmwServer(channel);
        };
    }

    /** Runs a chunk's offline phase, and returns what the server has to keep. */
    byte[] prepare(ServerOt ot, Chunk chunk) throws IOException;

    /** Online: the server's share of the chunk's outputs, given its share of the stage's values. */
    int[] evaluate(Chunk chunk, byte[] kept, long[] share) throws IOException;
}
