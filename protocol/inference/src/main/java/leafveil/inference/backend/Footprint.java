package leafveil.inference.backend;

import java.util.List;
import leafveil.crypto.Bits;
import leafveil.crypto.circuit.Batch;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.gmw.Gmw;
import leafveil.crypto.gmw.Pads;
import leafveil.crypto.ot.OtSender;
import leafveil.inference.Pipeline;
import leafveil.inference.wire.Backend;

/** What a chunk takes: bytes on the wire and in memory, and messages one after the other. */
record Footprint(long offline, long online, long clientKeeps, long serverKeeps, long serverWorks, long flights) {
    static Footprint of(Chunk chunk, Backend backend) {
        return switch (backend) {
            case GC -> garbled(chunk);
            case OT -> shared(chunk.batch());
        };
    }

    private static Footprint garbled(Chunk chunk) {
        List<Chunk> slices = chunk.split(GarbledServer.LANES);
        long labels = slices.stream()
                .mapToLong(slice -> Garbler.labelBytes(slice.batch()))
                .sum();
        long tables = slices.stream()
                .mapToLong(slice -> Garbler.garbledBytes(slice.batch()))
                .sum();
        // Wires of a single lane are mostly their objects' headers.
        long working = chunk.batch().opens()
                ? 2 * tables + 12 * labels
                : labels
                        + (long) Pipeline.MOST_HELD
                                * Garbler.garbledBytes(slices.getFirst().batch());
        long shares = Bits.packedBytes(chunk.batch().lanes(), chunk.batch().shareBits());
        long transfers = slices.stream()
                .mapToLong(slice -> OtSender.messageBytes(
                        slice.batch().lanes(), slice.batch().circuit().inputBits()))
                .sum();
        return new Footprint(transfers + tables, labels, labels + tables, shares, working, 4);
    }

    private static Footprint shared(Batch batch) {
        return new Footprint(
                Pads.trafficBytes(batch),
                Gmw.trafficBytes(batch),
                (long) SharedClient.inputBytes(batch) + Pads.clientBytes(batch),
                Pads.serverBytes(batch),
                Gmw.workingBytes(batch),
                Gmw.flights(batch) + 1L);
    }
}
