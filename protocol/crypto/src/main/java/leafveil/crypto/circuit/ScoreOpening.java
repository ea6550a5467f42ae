package leafveil.crypto.circuit;

import java.util.List;
import java.util.OptionalInt;

/** What an {@link ArgMaxCircuit} opens of each score. */
public sealed interface ScoreOpening {
    int bits(int scoreBits);

    /** Both scores have their signs flipped, as by {@link IntegerGates#ordered}. */
    <W> List<W> of(Gates<W> gates, List<W> score, List<W> best);

    /** Nothing. */
    record None() implements ScoreOpening {
        @Override
        public int bits(int scoreBits) {
            return 0;
        }

        @Override
        public <W> List<W> of(Gates<W> gates, List<W> score, List<W> best) {
            return List.of();
        }
    }

    /** The signed score. */
    record Exact() implements ScoreOpening {
        @Override
        public int bits(int scoreBits) {
            return scoreBits;
        }

        @Override
        public <W> List<W> of(Gates<W> gates, List<W> score, List<W> best) {
            return new IntegerGates<>(gates).ordered(score);
        }
    }

    /** {@code clamp((top - score) >> shift, 0, limit)}, where the top is the ceiling, or else the best score. */
    record Gap(int shift, int limit, OptionalInt ceiling) implements ScoreOpening {
        @Override
        public int bits(int scoreBits) {
            return Integer.SIZE - Integer.numberOfLeadingZeros(limit);
        }

        @Override
        public <W> List<W> of(Gates<W> gates, List<W> score, List<W> best) {
            var numbers = new IntegerGates<>(gates);
            W any = score.getFirst();
            int bits = bits(score.size());
            List<W> top =
                    ceiling.isEmpty() ? best : numbers.ordered(numbers.constant(ceiling.getAsInt(), score.size(), any));
            List<W> gap = numbers.positivePart(numbers.difference(top, score).subList(shift, score.size() + 1));
            while (gap.size() < bits) {
                gap = numbers.widened(gap);
            }
            W beyond = numbers.exceeds(gap, numbers.constant(limit, gap.size(), any));
            return numbers.select(beyond, numbers.constant(limit, bits, any), gap.subList(0, bits));
        }
    }
}
