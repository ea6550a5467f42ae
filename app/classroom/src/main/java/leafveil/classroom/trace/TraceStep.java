package leafveil.classroom.trace;

import java.util.HexFormat;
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
        TENSOR,
        HEAT_MAP
    }

    /** Something that a party holds. */
    public record Exhibit(Kind kind, Picture picture) {}

    /** What each side holds, and the {@code sum} of their secrets, which neither of them sees. */
    public record Holdings(List<Exhibit> farmer, List<Exhibit> company, List<Exhibit> sum) {}

    /** One direction's messages, with the {@code opening} bytes of the longest in hexadecimal. */
    public record Traffic(int messages, long bytes, int longest, String opening) {
        static final Traffic NONE = new Traffic(0, 0, 0, "");

        private static final int OPENING_BYTES = 6;

        Traffic plus(byte[] message) {
            return new Traffic(
                    messages + 1,
                    bytes + SocketChannel.HEADER_BYTES + message.length,
                    Math.max(longest, message.length),
                    message.length > longest
                            ? HexFormat.ofDelimiter(" ").formatHex(message, 0, Math.min(OPENING_BYTES, message.length))
                            : opening);
        }
    }

    public boolean online() {
        return step == ProtocolStep.APPLY_WEIGHTS || step == ProtocolStep.EVALUATE;
    }
}
