package leafveil.protocol.delphi.client;

import java.io.DataOutput;
import java.io.IOException;
import leafveil.protocol.api.channel.Channel;

/** A chunk whose offline phase is done, as the client holds it. */
public interface PreparedChunk {
    /** Online: the client's share of the chunk's outputs, or the bits of the answer. */
    int[] evaluate(Channel channel, ClientCheck check) throws IOException;

    void writeTo(DataOutput out) throws IOException;
}
