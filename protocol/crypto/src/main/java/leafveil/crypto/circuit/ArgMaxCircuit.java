package leafveil.crypto.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;

/**
 * The argmax of shared scores, with the first of equal ones winning. Each party's input is its share of every signed
 * score, and then of every candidate's signed heat-map cells. The output is the winner's index, whether it leads by
 * {@code lead}, what is opened of each score, and the winner's cells as fractions of the highest.
 */
public record ArgMaxCircuit(
        int candidates,
        int guardBits,
        int scoreBits,
        long lead,
        ScoreOpening opening,
        int cells,
        int cellBits,
        int fractionBits)
        implements Circuit {
    private static final int SHALLOW_GROUP = 16;

    @Override
    public int inputBits() {
        return candidates * (scoreBits + guardBits + mapShareBits());
    }

    @Override
    public int outputBits() {
        return indexBits() + 1 + candidates * opening.bits(scoreBits) + cells * fractionBits;
    }

    public int indexBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(candidates);
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        var numbers = new IntegerGates<>(gates);
        List<List<W>> scores = sums(numbers, left, right, candidates, scoreBits).stream()
                .map(numbers::ordered)
                .toList();
        // Where depth has a cost, the cells go along as shares, so that only the winner's are added up.
        boolean addsLate = gates.paysForDepth();
        List<List<W>> entries = new ArrayList<>();
        for (List<W> score : scores) {
            List<W> leftCells = cellsOf(entries.size(), left);
            List<W> rightCells = cellsOf(entries.size(), right);
            List<W> entry = new ArrayList<>(score);
            entry.addAll(numbers.constant(entries.size(), indexBits(), left.getFirst()));
            (addsLate ? List.of(leftCells, rightCells) : sums(numbers, leftCells, rightCells, cells, cellBits))
                    .forEach(entry::addAll);
            entries.add(entry);
        }
        List<W> winner = tournament(gates, scoreBits).winner(entries);

        List<W> output = new ArrayList<>(indexIn(winner));
        output.add(leads(gates, winner, entries));
        scores.forEach(score -> output.addAll(opening.of(gates, score, winner.subList(0, scoreBits))));
        if (cells > 0) {
            List<W> map = winner.subList(scoreBits + indexBits(), winner.size());
            output.addAll(fractions(
                    gates,
                    addsLate
                            ? sums(numbers, map, map.subList(mapShareBits(), map.size()), cells, cellBits)
                            : map.stream()
                                    .gather(Gatherers.<W>windowFixed(cellBits))
                                    .toList()));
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
        int first = candidates * (scoreBits + guardBits) + candidate * mapShareBits();
        return input.subList(first, first + mapShareBits());
    }

    private int mapShareBits() {
        return cells * (cellBits + guardBits);
    }

    private <W> List<List<W>> sums(IntegerGates<W> numbers, List<W> left, List<W> right, int count, int sumBits) {
        int bits = sumBits + guardBits;
        List<List<W>> sums = new ArrayList<>();
        for (int at = 0; sums.size() < count; at += bits) {
            sums.add(numbers.reconstruct(left.subList(at, at + bits), right.subList(at, at + bits), guardBits, 0));
        }
        return sums;
    }
}
