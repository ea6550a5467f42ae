package leafveil.crypto.circuit;

import java.util.List;
import java.util.stream.IntStream;

/** The largest output of {@code count} copies of a circuit, whose inputs lie one after the other. */
public record MaxCircuit(Circuit each, int count) implements Circuit {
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
        int bits = each.inputBits();
        return new Tournament<>(gates, outputBits(), 2)
                .winner(IntStream.range(0, count)
                        .mapToObj(copy -> each.apply(
                                gates,
                                left.subList(copy * bits, (copy + 1) * bits),
                                right.subList(copy * bits, (copy + 1) * bits)))
                        .toList());
    }
}
