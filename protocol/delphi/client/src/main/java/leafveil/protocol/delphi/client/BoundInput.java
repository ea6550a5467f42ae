package leafveil.protocol.delphi.client;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import leafveil.crypto.BitWriter;
import leafveil.crypto.Bits;
import leafveil.crypto.Prg;
import leafveil.crypto.garbling.InputBinding;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.delphi.circuits.InputSlice;

/** Random bytes that stand in for the input offline, with the client's shares from their {@link InputBinding}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BoundInput(byte[] standIns, long[] shares) {
    static BoundInput prepare(Channel channel, ClientOt ot, int size) throws IOException {
        byte[] standIns = new byte[size];
        Prg.fresh().fill(standIns);
        LongBuffer shares = LongBuffer.allocate(size * Byte.SIZE);
        for (List<InputSlice> group : InputSlice.groupsOf(size)) {
            List<long[][]> inputs = group.stream()
                    .map(slice -> new long[][] {valuesOf(slice, i -> standIns[i])})
                    .toList();
            Iterator<List<long[]>> labels = ot.transfer(Byte.SIZE, inputs).iterator();
            for (InputSlice slice : group) {
                shares.put(InputBinding.evaluate(
                        channel.receive(InputBinding.messageBytes(slice.lanes())), labels.next()));
            }
        }
        return new BoundInput(standIns, shares.array());
    }

    static BoundInput read(DataInput in, int size) throws IOException {
        return new BoundInput(Bits.read(in, size), Bits.toWords(Bits.read(in, size * Byte.SIZE * Long.BYTES)));
    }

    void writeTo(DataOutput out) throws IOException {
        out.write(standIns);
        out.write(Bits.toBytes(shares));
    }

    /** The bits in which the input differs from the stand-ins, in the order of the shares. */
    byte[] flipsTo(int[] input) {
        var flips = new BitWriter(shares.length);
        for (List<InputSlice> group : InputSlice.groupsOf(input.length)) {
            for (InputSlice slice : group) {
                long[] differences = valuesOf(slice, i -> input[i] ^ standIns[i]);
                IntStream.range(0, Byte.SIZE).forEach(bit -> flips.putPlane(differences, bit));
            }
        }
        return flips.finish();
    }

    private static long[] valuesOf(InputSlice slice, IntToLongFunction value) {
        return IntStream.range(slice.first(), slice.first() + slice.lanes())
                .mapToLong(value)
                .toArray();
    }
}
