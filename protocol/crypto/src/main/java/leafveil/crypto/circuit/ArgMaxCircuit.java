package leafveil.crypto.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The argmax of shared scores, with the first of equal ones winning. Each party's input is its share of every signed
 * score, and then of every candidate's signed heat-map cells. The output is the winner's index, whether it leads by
 * {@code lead}, the scores if they are open, and the winner's cells as fractions of the highest.
 */
public record ArgMaxCircuit(
        int candidates, int scoreBits, long lead, boolean scoresOpen, int cells, int cellBits, int fractionBits)
        implements Circuit {
    private static final int SHALLOW_GROUP = 16;

    @Override
    public int inputBits() {
        return candidates * (scoreBits + cells * cellBits);
    }

    @Override
    public int outputBits() {
        return indexBits() + 1 + (scoresOpen ? candidates * scoreBits : 0) + cells * fractionBits;
    }

    public int indexBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(candidates);
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        var numbers = new IntegerGates<>(gates);
        List<List<W>> scores = sums(numbers, left, right, candidates, scoreBits);
        // The cells go along as shares, so that only the winner's are added up.
        List<List<W>> entries = IntStream.range(0, candidates)
                .mapToObj(candidate -> Stream.of(
                                numbers.ordered(scores.get(candidate)),
                                numbers.constant(candidate, indexBits(), left.getFirst()),
                                cellsOf(candidate, left),
                                cellsOf(candidate, right))
                        .flatMap(List::stream)
                        .toList())
                .toList();
        List<W> winner = tournament(gates, scoreBits).winner(entries);

        List<W> output = new ArrayList<>(indexIn(winner));
        output.add(leads(gates, winner, entries));
        if (scoresOpen) {
            scores.forEach(output::addAll);
        }
        if (cells > 0) {
            List<W> shares = winner.subList(scoreBits + indexBits(), winner.size());
            output.addAll(fractions(
                    gates, sums(numbers, shares, shares.subList(cells * cellBits, shares.size()), cells, cellBits)));
        }
        return output;
    }

    /** Whether no other entry exceeds the winner less the lead. Both sides are raised, so that neither is negative. */
    private <W> W leads(Gates<W> gates, List<W> winner, List<List<W>> entries) {
        var numbers = new IntegerGates<>(gates);
        W any = winner.getFirst();
        List<W> bar = numbers.sum(
                numbers.widened(winner.subList(0, scoreBits)),
                numbers.constant((1L << scoreBits) - lead, scoreBits + 1, any));
        List<W> rivals = new ArrayList<>();
        for (List<W> entry : entries) {
            List<W> raised = new ArrayList<>(entry.subList(0, scoreBits));
            raised.addAll(numbers.constant(1, 1, any));
            rivals.add(gates.and(numbers.exceeds(raised, bar), numbers.differs(indexIn(entry), indexIn(winner))));
        }
        return gates.not(gates.any(rivals));
    }

    private <W> List<W> fractions(Gates<W> gates, List<List<W>> map) {
        var numbers = new IntegerGates<>(gates);
        List<List<W>> positive = map.stream().map(numbers::positivePart).toList();
        List<W> peak = tournament(gates, cellBits - 1).winner(positive);
        return positive.stream()
                .flatMap(cell -> numbers.fraction(cell, peak, fractionBits).stream())
                .toList();
    }

    private static <W> Tournament<W> tournament(Gates<W> gates, int keyBits) {
        return new Tournament<>(gates, keyBits, gates.paysForDepth() ? SHALLOW_GROUP : 2);
    }

    private <W> List<W> indexIn(List<W> entry) {
        return entry.subList(scoreBits, scoreBits + indexBits());
    }

    private <W> List<W> cellsOf(int candidate, List<W> input) {
        int first = candidates * scoreBits + candidate * cells * cellBits;
        return input.subList(first, first + cells * cellBits);
    }

    private static <W> List<List<W>> sums(IntegerGates<W> numbers, List<W> left, List<W> right, int count, int bits) {
        return IntStream.iterate(0, at -> at + bits)
                .limit(count)
                .mapToObj(at -> numbers.sum(left.subList(at, at + bits), right.subList(at, at + bits)))
                .toList();
    }
}
