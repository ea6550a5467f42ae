package leafveil.crypto.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/**
 * Finds the first of several candidates with the highest score, and opens only what it is told to. Each party's input is
 * its share of every signed score, and then of every candidate's signed cells. The output is the winner's index,
 * whether it leads by {@code lead}, the scores if they are open, and the winner's cells as fractions of the highest.
 */
public record Winner(
        int candidates, int scoreBits, long lead, boolean scoresOpen, int cells, int cellBits, int fractionBits)
        implements Circuit {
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
        var numbers = new Numbers<>(gates);
        W any = left.getFirst();
        List<List<W>> scores = sums(numbers, left, right, 0, candidates, scoreBits);
        List<W> best = numbers.ordered(scores.getFirst());
        List<W> runnerUp = numbers.constant(0, scoreBits, any);
        List<W> index = numbers.constant(0, indexBits(), any);
        List<W> map = cellsOf(0, numbers, left, right);
        for (int candidate = 1; candidate < candidates; candidate++) {
            List<W> score = numbers.ordered(scores.get(candidate));
            W wins = numbers.exceeds(score, best);
            runnerUp = numbers.select(wins, best, numbers.larger(score, runnerUp));
            best = numbers.select(wins, score, best);
            index = numbers.select(wins, numbers.constant(candidate, indexBits(), any), index);
            map = numbers.select(wins, cellsOf(candidate, numbers, left, right), map);
        }
        List<W> output = new ArrayList<>(index);
        List<W> toBeat = numbers.sum(numbers.widened(runnerUp), numbers.constant(lead, scoreBits + 1, any));
        output.add(gates.not(numbers.exceeds(toBeat, numbers.widened(best))));
        if (scoresOpen) {
            scores.forEach(output::addAll);
        }
        if (cells > 0) {
            output.addAll(fractions(numbers, map));
        }
        return output;
    }

    private <W> List<W> fractions(Numbers<W> numbers, List<W> map) {
        List<List<W>> positive = map.stream()
                .gather(Gatherers.windowFixed(cellBits))
                .map(numbers::positivePart)
                .toList();
        List<W> peak = positive.stream().reduce(numbers::larger).orElseThrow();
        return positive.stream()
                .flatMap(cell -> numbers.fraction(cell, peak, fractionBits).stream())
                .toList();
    }

    private <W> List<W> cellsOf(int candidate, Numbers<W> numbers, List<W> left, List<W> right) {
        int first = candidates * scoreBits + candidate * cells * cellBits;
        return sums(numbers, left, right, first, cells, cellBits).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static <W> List<List<W>> sums(
            Numbers<W> numbers, List<W> left, List<W> right, int first, int count, int bits) {
        return IntStream.iterate(first, at -> at + bits)
                .limit(count)
                .mapToObj(at -> numbers.sum(left.subList(at, at + bits), right.subList(at, at + bits)))
                .toList();
    }
}
