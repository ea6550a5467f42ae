package leafveil.crypto.ot;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.stream.Gatherers;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Peer;

/**
 * The receiver of correlated oblivious transfers, by Roy's SoftSpoken extension. For each bit of its numbers it gets
 * the sender's zero label, plus delta where the bit is set. Not thread-safe.
 */
public final class OtReceiver {
    /** The message for {@link OtSender#extend}; the labels received, one array for each wire; and the choices, packed by wire. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Extension(byte[] message, List<long[]> labels, byte[] choices) {}

    private final List<PuncturedPrf> groups;

    public OtReceiver(Peer sender, List<BaseOt.Offered> base) throws IOException {
        byte[] message = new byte[PuncturedPrf.MESSAGE_BYTES];
        ByteBuffer out = ByteBuffer.wrap(message);
        groups = base.stream()
                .gather(Gatherers.windowFixed(PuncturedPrf.BITS))
                .map(seeds -> PuncturedPrf.whole(seeds, out))
                .toList();
        sender.send(message);
    }

    /** For the low bits of numbers that are given by operand and lane. */
    public Extension extend(int bits, long[]... operands) {
        int lanes = operands[0].length;
        int wires = operands.length * bits;
        byte[] planes = Bits.planes(bits, operands);
        long[] choices = Bits.toWords(planes);
        byte[] message = new byte[OtSender.messageBytes(lanes, wires)];
        LongBuffer out = Bits.wrap(message).asLongBuffer();
        long[][] rows = new long[Delta.BITS][choices.length];
        long[][] scratch = PuncturedPrf.scratch(choices.length);
        for (int group = 0; group < PuncturedPrf.GROUPS; group++) {
            long[] masked = groups.get(group).next(rows, group * PuncturedPrf.BITS, scratch, true);
            BitMatrix.addWhere(masked, choices, -1);
            out.put(masked);
        }
        return new Extension(message, BitMatrix.intoLabels(rows, lanes, wires), planes);
    }
}
