package leafveil.classroom.trace;

import java.util.List;
import leafveil.images.Picture;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.channel.SocketChannel;

/**
 * One step of one layer of a run: what crossed the wire, and what each side then holds.
 */
public record TraceStep(ProtocolStep step, String layer, Traffic up, Traffic down, Holdings holdings) {
    /** What a picture shows. */
    public enum Kind {
        LEAF,
        INPUT,
        MASK,
        SUM_SHARE,
        MASKED,
        SHARE,
        TENSOR
    }

    /** Something that a party holds. */
    public record Exhibit(Kind kind, Picture picture) {}

    /** What each side holds, and the {@code sum} of their secrets, which neither of them sees. */
    public record Holdings(List<Exhibit> farmer, List<Exhibit> company, List<Exhibit> sum) {}

    /** One direction's messages. */
    public record Traffic(int messages, long bytes) {
        static final Traffic NONE = new Traffic(0, 0);

        Traffic plus(byte[] message) {
            return new Traffic(messages + 1, bytes + SocketChannel.HEADER_BYTES + message.length);
        }

        /** Whether there is more than empty signals. */
        public boolean carriesData() {
            return bytes > (long) messages * SocketChannel.HEADER_BYTES;
        }
    }

    public long bytes() {
        return up.bytes + down.bytes;
    }

    public boolean online() {
        return step == ProtocolStep.APPLY_WEIGHTS || step == ProtocolStep.EVALUATE;
    }
}
