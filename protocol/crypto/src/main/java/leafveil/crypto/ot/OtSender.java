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
    private final List<SeedTree> groups = new ArrayList<>();

    /** {@code base} holds the seed that each bit of delta chose. */
    public OtSender(Peer receiver, Delta delta, List<byte[]> base) throws IOException {
        this.delta = delta;
        ByteBuffer message = ByteBuffer.wrap(receiver.receive(SeedTree.MESSAGE_BYTES));
        for (int first = 0; first < Delta.BITS; first += SeedTree.BITS) {
            int hole = 0;
            for (int bit = 0; bit < SeedTree.BITS; bit++) {
                hole |= delta.bit(first + bit) << bit;
            }
            groups.add(SeedTree.punctured(hole, base.subList(first, first + SeedTree.BITS), message));
        }
    }

    public Delta delta() {
        return delta;
    }

    public static int messageBytes(int lanes, int wires) {
        return SeedTree.GROUPS * Bits.packedBytes(lanes, wires);
    }

    /** The zero labels, one array for each wire. */
    public List<long[]> extend(byte[] message, int lanes, int wires) {
        int words = Bits.packedBytes(lanes, wires) / Long.BYTES;
        LongBuffer in = Bits.wrap(message).asLongBuffer();
        long[][] rows = new long[Delta.BITS][words];
        long[][] scratch = SeedTree.scratch(words);
        long[] masked = new long[words];
        for (int group = 0; group < SeedTree.GROUPS; group++) {
            groups.get(group).next(rows, group * SeedTree.BITS, scratch, false);
            in.get(masked);
            for (int row = group * SeedTree.BITS; row < (group + 1) * SeedTree.BITS; row++) {
                BitMatrix.addWhere(rows[row], masked, -delta.bit(row));
            }
        }
        return BitMatrix.intoLabels(rows, lanes, wires);
    }
}
