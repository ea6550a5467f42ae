package leafveil.crypto.circuit;

import java.util.List;

/** The largest output of {@code count} copies of a circuit, whose inputs lie one after the other. */
public record Largest(Circuit each, int count) implements Circuit {
    @Override
    public int inputBits() {
        return count * each.inputBits();
    }

    @Override
    public int outputBits() {
        return each.outputBits();
    }

    @Override
    public <W> List<W> apply(Gates<W> gates, List<W> left, List<W> right) {
        var numbers = new Numbers<>(gates);
        int bits = each.inputBits();
        List<W> largest = each.apply(gates, left.subList(0, bits), right.subList(0, bits));
        for (int first = bits; first < inputBits(); first += bits) {
            largest = numbers.larger(
                    largest, each.apply(gates, left.subList(first, first + bits), right.subList(first, first + bits)));
        }
        return largest;
    }
}
