package leafveil.inference.encoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.crypto.ckks.Calculator;
import leafveil.crypto.ckks.Encrypted;
import leafveil.models.weights.encoder.Arithmetic;
import leafveil.models.weights.encoder.Dense;

/**
 * Matrices by their diagonals, on all cores. A product with a clear matrix needs no rotation. An operand that has no
 * level left is refreshed first.
 */
public final class DiagonalArithmetic implements Arithmetic<Diagonals> {
    /** What needs the other party. */
    public interface Helper {
        List<Encrypted> refreshed(List<Encrypted> vectors);

        default void endLayer() {}
    }

    private final Calculator calculator;
    private final Helper helper;

    public DiagonalArithmetic(Calculator calculator, Helper helper) {
        this.calculator = calculator;
        this.helper = helper;
    }

    @Override
    public Diagonals apply(Dense layer, Diagonals input) {
        Diagonals product = times(List.of(input), layer.outputs(), (row, column) -> layer.weights()[row][column]);
        return each(
                layer.outputs(),
                diagonal -> calculator.plus(product.get(diagonal), Diagonals.of(layer.biases(), diagonal)));
    }

    /** Each output for all tokens, in a vector of its own. */
    List<Encrypted> byColumn(Dense layer, Diagonals input) {
        ready(List.of(input));
        return each(
                        layer.outputs(),
                        column -> calculator.plus(
                                calculator.weighted(
                                        input.vectors(),
                                        diagonal -> bySlot(
                                                row -> layer.weights()[(row + diagonal) % input.columns()][column])),
                                bySlot(row -> layer.biases()[row][column])))
                .vectors();
    }

    @Override
    public List<Diagonals> split(Diagonals input, int heads) {
        int width = input.columns() / heads;
        return IntStream.range(0, heads)
                .mapToObj(head -> times(List.of(input), width, (row, column) -> row == head * width + column ? 1 : 0))
                .toList();
    }

    @Override
    public Diagonals join(List<Diagonals> heads) {
        return times(heads, heads.size() * heads.getFirst().columns(), (row, column) -> row == column ? 1 : 0);
    }

    /** Diagonal e is the sum over d of diagonal d, times diagonal d - e rotated by e. */
    @Override
    public Diagonals gram(Diagonals input) {
        int level = ready(List.of(input));
        List<Calculator.Products> sums = new ArrayList<>();
        rotations(input, level, (turned, steps) -> {
            Calculator.Products sum = calculator.products(level);
            for (int diagonal = 0; diagonal < input.columns(); diagonal++) {
                sum.add(input.get(diagonal), turned.get(diagonal - steps));
            }
            sums.add(sum);
        });
        return each(sums.size(), diagonal -> sums.get(diagonal).total());
    }

    /** Diagonal e is the sum over d of the left's diagonal d, times the right's diagonal e - d rotated by d. */
    @Override
    public Diagonals times(Diagonals left, Diagonals right) {
        int level = ready(List.of(left, right));
        List<Calculator.Products> sums = Stream.generate(() -> calculator.products(level))
                .limit(right.columns())
                .toList();
        rotations(
                right,
                level,
                (turned, steps) -> IntStream.range(0, sums.size())
                        .parallel()
                        .forEach(diagonal -> sums.get(diagonal).add(left.get(steps), turned.get(diagonal - steps))));
        return each(sums.size(), diagonal -> sums.get(diagonal).total());
    }

    @Override
    public Diagonals square(Diagonals input) {
        int level = ready(List.of(input));
        return each(input.columns(), diagonal -> {
            Calculator.Products square = calculator.products(level);
            square.add(input.get(diagonal), input.get(diagonal));
            return square.total();
        });
    }

    @Override
    public Diagonals plus(Diagonals left, Diagonals right) {
        return each(left.columns(), diagonal -> calculator.plus(left.get(diagonal), right.get(diagonal)));
    }

    @Override
    public Diagonals plus(Diagonals input, double constant) {
        return each(input.columns(), diagonal -> calculator.plus(input.get(diagonal), bySlot(_ -> constant)));
    }

    @Override
    public void endLayer() {
        helper.endLayer();
    }

    /** Matrices of one width, side by side, times a clear one. */
    private Diagonals times(List<Diagonals> parts, int columns, Dense.Cell weight) {
        ready(parts);
        int width = parts.getFirst().columns();
        List<Encrypted> all =
                parts.stream().flatMap(part -> part.vectors().stream()).toList();
        return each(
                columns,
                diagonal -> calculator.weighted(
                        all,
                        source -> bySlot(row -> weight.at(
                                source / width * width + (row + source) % width, (row + diagonal) % columns))));
    }

    /** Shows a matrix rotated by each number of steps in turn. Going one step at a time needs only one key. */
    private void rotations(Diagonals matrix, int level, ObjIntConsumer<Diagonals> use) {
        Diagonals turned = each(matrix.columns(), diagonal -> calculator.atLevel(matrix.get(diagonal), level));
        use.accept(turned, 0);
        for (int steps = 1; steps < calculator.slots(); steps++) {
            Diagonals before = turned;
            turned = each(matrix.columns(), diagonal -> calculator.rotated(before.get(diagonal)));
            use.accept(turned, steps);
        }
    }

    /** The level that all operands have, which allows a product. */
    private int ready(List<Diagonals> operands) {
        for (Diagonals operand : operands) {
            if (calculator.levelOf(operand.get(0)) == 0) {
                operand.replaceBy(helper.refreshed(operand.vectors()));
            }
        }
        return operands.stream()
                .mapToInt(operand -> calculator.levelOf(operand.get(0)))
                .min()
                .orElseThrow();
    }

    private double[] bySlot(IntToDoubleFunction valueOfRow) {
        double[] values = new double[calculator.slots()];
        Arrays.setAll(values, valueOfRow);
        return values;
    }

    private static Diagonals each(int columns, IntFunction<Encrypted> diagonal) {
        return new Diagonals(
                IntStream.range(0, columns).parallel().mapToObj(diagonal).toList());
    }
}
