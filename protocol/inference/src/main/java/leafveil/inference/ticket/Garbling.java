package leafveil.inference.ticket;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;

/** One garbled batch as the client holds it, with the labels of its own inputs. */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
public record Garbling(List<long[]> labels, byte[] tables) {
    public static Garbling read(DataInput in, int wires, int lanes, int tableBytes) throws IOException {
        byte[] wire = new byte[lanes * Aes.BLOCK_BYTES];
        List<long[]> labels = new ArrayList<>();
        while (labels.size() < wires) {
            in.readFully(wire);
            labels.add(Bits.toWords(wire));
        }
        byte[] tables = new byte[tableBytes];
        in.readFully(tables);
        return new Garbling(labels, tables);
    }

    void writeTo(DataOutput out) throws IOException {
        for (long[] wire : labels) {
            out.write(Bits.toBytes(wire));
        }
        out.write(tables);
    }
}
