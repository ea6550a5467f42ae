package leafveil.protocol.delphi.circuits;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.circuit.ArgMaxCircuit;
import leafveil.crypto.circuit.Circuit;
import leafveil.models.spec.DelphiModelSpec;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Stage;

/**
 * The circuit that opens what the output policy allows, with the encoding of its input and the decoding of its output.
 */
public final class OutputCircuit {
    private final ArgMaxCircuit winner;

    public OutputCircuit(DelphiModelSpec spec) {
        Stage scores = spec.plan().stages().getLast();
        winner = new ArgMaxCircuit(
                scores.channels(),
                scores.ringBits(),
                spec.clearLead(),
                spec.policy().includes(OutputPolicy.SCORES),
                spec.mapStage().map(maps -> maps.shape().area()).orElse(0),
                spec.mapStage().map(Stage::ringBits).orElse(0),
                ModelOutput.MAP_BITS);
    }

    Circuit circuit() {
        return winner;
    }

    /** The input bits, from a party's share of the scores and then of any heat maps. */
    public int[] inputOf(List<int[]> sums) {
        IntStream maps = sums.stream().skip(1).flatMapToInt(share -> bitsOf(share, winner.cellBits()));
        return IntStream.concat(bitsOf(sums.getFirst(), winner.scoreBits()), maps)
                .toArray();
    }

    public ModelOutput decode(int[] output) throws InvalidMessageException {
        IntBuffer bits = IntBuffer.wrap(output);
        int best = next(bits, winner.indexBits());
        if (best >= winner.candidates()) {
            throw new InvalidMessageException("a circuit whose answer is no class");
        }
        boolean clearLead = next(bits, 1) == 1;
        List<Integer> scores = new ArrayList<>();
        while (winner.scoresOpen() && scores.size() < winner.candidates()) {
            scores.add((int) Bits.signExtend(next(bits, winner.scoreBits()), winner.scoreBits()));
        }
        List<Integer> map = new ArrayList<>();
        while (bits.hasRemaining()) {
            map.add(next(bits, ModelOutput.MAP_BITS));
        }
        return new ModelOutput(best, clearLead, scores, map);
    }

    private static IntStream bitsOf(int[] values, int bits) {
        return IntStream.range(0, values.length * bits).map(at -> values[at / bits] >>> (at % bits) & 1);
    }

    private static int next(IntBuffer bits, int count) {
        int value = 0;
        for (int bit = 0; bit < count; bit++) {
            value |= bits.get() << bit;
        }
        return value;
    }
}
