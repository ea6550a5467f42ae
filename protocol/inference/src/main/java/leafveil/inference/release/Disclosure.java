package leafveil.inference.release;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.circuit.Winner;
import leafveil.crypto.garbling.Solo;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Release;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;

/** The circuit for some terms, with the way from shares to its input and from its output to an answer. */
public final class Disclosure {
    private final Winner winner;
    private final Solo circuit;

    public Disclosure(Terms terms) {
        Stage scores = terms.plan().stages().getLast();
        winner = new Winner(
                scores.channels(),
                scores.ringBits(),
                terms.clearLead(),
                terms.release().includes(Release.SCORES),
                terms.mapStage().map(maps -> maps.shape().area()).orElse(0),
                terms.mapStage().map(Stage::ringBits).orElse(0),
                Answer.MAP_BITS);
        circuit = new Solo(winner);
    }

    /** A bound on the memory that garbling it takes: the tables, and its wires as objects. */
    public long workingBytes() {
        return 2L * circuit.garbledBytes() + 12L * circuit.inputBytes();
    }

    Solo circuit() {
        return circuit;
    }

    int inputBits() {
        return winner.inputBits();
    }

    int[] inputOf(int[] scoreShare, int[] mapShare) {
        return IntStream.concat(bitsOf(scoreShare, winner.scoreBits()), bitsOf(mapShare, winner.cellBits()))
                .toArray();
    }

    Answer answerIn(int[] output) throws InvalidMessageException {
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
            map.add(next(bits, Answer.MAP_BITS));
        }
        return new Answer(best, clearLead, scores, map);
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
