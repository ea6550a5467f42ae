package leafveil.protocol.delphi.circuits;

import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import leafveil.crypto.Aes;

/** A run of the model's input bytes, which the check binds in one message. */
public record InputSlice(int first, int lanes) {
    /** The slices of a group are transferred and checked together, which bounds the memory that a party works in. */
    private static final int GROUP = 128;

    public static List<List<InputSlice>> groupsOf(int inputSize) {
        return IntStream.iterate(0, first -> first < inputSize, first -> first + Chunk.GARBLED_LANES)
                .mapToObj(first -> new InputSlice(first, Math.min(Chunk.GARBLED_LANES, inputSize - first)))
                .gather(Gatherers.windowFixed(GROUP))
                .toList();
    }

    /** What a party holds of one group's labels. */
    static long workingBytes(int inputSize) {
        return (long) Math.min(inputSize, GROUP * Chunk.GARBLED_LANES) * Byte.SIZE * Aes.BLOCK_BYTES;
    }
}
