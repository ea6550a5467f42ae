package leafveil.inference.backend;

import java.io.DataOutput;
import java.io.IOException;
import leafveil.inference.wire.Channel;

/** A chunk whose offline phase is done, as the client holds it. */
public interface Prepared {
    /** Online: the client's share of the chunk's outputs, or the bits of the answer. */
    int[] evaluate(Channel channel) throws IOException;

    void writeTo(DataOutput out) throws IOException;
}
