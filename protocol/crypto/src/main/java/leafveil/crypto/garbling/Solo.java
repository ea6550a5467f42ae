package leafveil.crypto.garbling;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Aes;
import leafveil.crypto.Bits;
import leafveil.crypto.Delta;
import leafveil.crypto.Prg;
import leafveil.crypto.circuit.Circuit;

/** One copy of a circuit, whose output the evaluator learns and the garbler does not. Inputs and outputs are bits. */
public final class Solo {
    private final Circuit circuit;
    private final int tableBytes;

    public Solo(Circuit circuit) {
        this.circuit = circuit;
        tableBytes = Aes.BLOCK_BYTES * (1 + 2 * circuit.andGates());
    }

    /** The hash key, two rows for each AND gate, and the colour of each output's zero label. */
    public int garbledBytes() {
        return tableBytes + Bits.packedBytes(circuit.outputBits(), 1);
    }

    /** The size of one party's input labels. */
    public int inputBytes() {
        return circuit.inputBits() * Aes.BLOCK_BYTES;
    }

    /** As {@link Garbler#garble}, with all the evaluator's zero labels in one array. */
    public byte[] garble(Delta delta, byte[] inputSeed, long[] evaluatorLabels) {
        byte[] message = new byte[garbledBytes()];
        ByteBuffer out = Bits.wrap(message);
        List<long[]> outputs =
                circuit.apply(Garbler.into(out, 1, delta), wires(zeroLabels(inputSeed)), wires(evaluatorLabels));
        Bits.pack(out, outputs.stream().mapToLong(label -> label[0]).toArray(), 1);
        return message;
    }

    /** As {@link Garbler#encode}. */
    public byte[] encode(Delta delta, byte[] inputSeed, int[] bits) {
        return Bits.toBytes(Garbler.withBit(zeroLabels(inputSeed), delta, bits, 0));
    }

    public int[] evaluate(byte[] garbled, byte[] garblerInputs, long[] ownLabels) {
        List<long[]> outputs =
                circuit.apply(new Evaluator(garbled, 1), wires(Bits.toWords(garblerInputs)), wires(ownLabels));
        long[] colours = Bits.unpack(Bits.wrap(garbled).position(tableBytes), outputs.size(), 1);
        return IntStream.range(0, colours.length)
                .map(bit -> (int) (outputs.get(bit)[0] ^ colours[bit]) & 1)
                .toArray();
    }

    private long[] zeroLabels(byte[] seed) {
        return new Prg(seed).longs(2 * circuit.inputBits());
    }

    private static List<long[]> wires(long[] labels) {
        return IntStream.range(0, labels.length / 2)
                .mapToObj(wire -> new long[] {labels[2 * wire], labels[2 * wire + 1]})
                .toList();
    }
}
