package leafveil.inference.backend;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.Bits;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.Winner;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Release;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;

/** The release circuit for some terms, with the way from shares to its input and from its output to an answer. */
public final class Disclosure {
    private final Winner winner;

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
    }

    Circuit circuit() {
        return winner;
    }

    /** From a party's share of the scores, and then of any maps. */
    public int[] inputOf(List<int[]> sums) {
        IntStream maps = sums.stream().skip(1).flatMapToInt(share -> bitsOf(share, winner.cellBits()));
        return IntStream.concat(bitsOf(sums.getFirst(), winner.scoreBits()), maps)
                .toArray();
    }

    public Answer answerIn(int[] output) throws InvalidMessageException {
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
