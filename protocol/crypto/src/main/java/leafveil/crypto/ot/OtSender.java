package leafveil.crypto.ot;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Peer;

/** The sender for an {@link OtReceiver}. It learns nothing of the receiver's numbers. Not thread-safe. */
public final class OtSender {
    private final Delta delta;
    private final List<PuncturedPrf> groups = new ArrayList<>();

    /** {@code base} holds the seed that each bit of delta chose. */
    public OtSender(Peer receiver, Delta delta, List<byte[]> base) throws IOException {
        this.delta = delta;
        ByteBuffer message = ByteBuffer.wrap(receiver.receive(PuncturedPrf.MESSAGE_BYTES));
        for (int first = 0; first < Delta.BITS; first += PuncturedPrf.BITS) {
            int hole = 0;
            for (int bit = 0; bit < PuncturedPrf.BITS; bit++) {
                hole |= delta.bit(first + bit) << bit;
            }
            groups.add(PuncturedPrf.punctured(hole, base.subList(first, first + PuncturedPrf.BITS), message));
        }
    }

    /** Whether the receiver built its trees as it should. */
    boolean treesAreConsistent() {
        return groups.stream().allMatch(PuncturedPrf::isConsistent);
    }

    public Delta delta() {
        return delta;
    }

    public static int messageBytes(int lanes, int wires) {
        return PuncturedPrf.GROUPS * Bits.packedBytes(lanes, wires);
    }

    /** The zero labels, one array for each wire. */
    public List<long[]> extend(byte[] message, int lanes, int wires) {
        int words = Bits.packedBytes(lanes, wires) / Long.BYTES;
        LongBuffer in = Bits.wrap(message).asLongBuffer();
        long[][] rows = new long[Delta.BITS][words];
        long[][] scratch = PuncturedPrf.scratch(words);
        long[] masked = new long[words];
        for (int group = 0; group < PuncturedPrf.GROUPS; group++) {
            groups.get(group).next(rows, group * PuncturedPrf.BITS, scratch, false);
            in.get(masked);
            for (int row = group * PuncturedPrf.BITS; row < (group + 1) * PuncturedPrf.BITS; row++) {
                BitMatrix.addWhere(rows[row], masked, -delta.bit(row));
            }
        }
        return BitMatrix.intoLabels(rows, lanes, wires);
    }
}
