package leafveil.protocol.delphi.server;

import java.nio.ByteBuffer;
import java.util.Arrays;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;
import leafveil.crypto.circuit.CircuitBatch;

/**
 * What the server keeps of a garbled chunk.
 *
 * @param labelSeed gives the zero labels of its own inputs
 * @param check its share of the chunk's part of the check
 * @param shares its share of each output
 * @param inputChanges for the output circuit, {@link InputBinding.Bound#changes}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GarblerSecrets(Delta delta, Seed labelSeed, long check, int[] shares, long[] inputChanges) {
    byte[] encode(CircuitBatch batch) {
        byte[] packed = Bits.pack(shares, batch.outputShareBits());
        byte[] bytes = new byte[Prg.SEED_BYTES + packed.length + (3 + inputChanges.length) * Long.BYTES];
        Bits.wrap(bytes)
                .put(labelSeed.bytes())
                .putLong(delta.low())
                .putLong(delta.high())
                .putLong(check)
                .put(packed)
                .asLongBuffer()
                .put(inputChanges);
        return bytes;
    }

    public static GarblerSecrets decode(byte[] bytes, CircuitBatch batch) {
        ByteBuffer in = Bits.wrap(bytes).position(Prg.SEED_BYTES);
        return new GarblerSecrets(
                new Delta(in.getLong(), in.getLong()),
                new Seed(Arrays.copyOf(bytes, Prg.SEED_BYTES)),
                in.getLong(),
                Bits.toInts(Bits.unpack(in, batch.outputs(), batch.outputShareBits())),
                Bits.unpack(in, in.remaining() / Long.BYTES, Long.SIZE));
    }
}
