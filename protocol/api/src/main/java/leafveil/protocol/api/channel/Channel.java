package leafveil.protocol.api.channel;

import java.io.IOException;
import leafveil.crypto.Bits;
import leafveil.crypto.Peer;

/** Messages to and from the other party, who is at the same step. */
public interface Channel extends Peer {
    /** The step that the following messages belong to. */
    void begin(ProtocolStep step, int stage);

    /** The next message. One of another step, or of a length outside these bounds, is refused unread. */
    byte[] receive(int leastBytes, int mostBytes) throws IOException;

    @Override
    default byte[] receive(int bytes) throws IOException {
        return receive(bytes, bytes);
    }

    /** Sends numbers modulo 2^bits. Their higher bits stay here. */
    default void sendValues(int[] values, int bits) throws IOException {
        send(Bits.pack(values, bits));
    }

    default int[] receiveValues(int count, int bits) throws IOException {
        return Bits.unpack(receive(Bits.packedBytes(count, bits)), count, bits);
    }
}
