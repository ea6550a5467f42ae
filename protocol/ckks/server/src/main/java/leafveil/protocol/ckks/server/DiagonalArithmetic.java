package leafveil.protocol.ckks.server;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import leafveil.crypto.ckks.CkksCiphertext;
import leafveil.crypto.ckks.CkksEvaluator;
import leafveil.models.weights.encoder.Dense;
import leafveil.models.weights.encoder.MatrixArithmetic;
import leafveil.protocol.ckks.DiagonalEncoding;

/**
 * Homomorphic matrix arithmetic on diagonals, on all cores. A product with a plaintext matrix needs no rotation. An
 * operand that has no level left is refreshed first.
 */
public final class DiagonalArithmetic implements MatrixArithmetic<DiagonalMatrix> {
    /** Has the client re-encrypt masked ciphertexts, in place of bootstrapping. */
    public interface Refresher {
        List<CkksCiphertext> refreshed(List<CkksCiphertext> vectors);

        default void endLayer() {}
    }

    private final CkksEvaluator evaluator;
    private final Refresher refresher;

    public DiagonalArithmetic(CkksEvaluator evaluator, Refresher refresher) {
        this.evaluator = evaluator;
        this.refresher = refresher;
    }

    @Override
    public DiagonalMatrix apply(Dense layer, DiagonalMatrix input) {
        DiagonalMatrix product = times(List.of(input), layer.outputs(), (row, column) -> layer.weights()[row][column]);
        return each(
                layer.outputs(),
                diagonal -> evaluator.add(product.get(diagonal), DiagonalEncoding.diagonal(layer.biases(), diagonal)));
    }

    /** Each output for all tokens, in a vector of its own. */
    List<CkksCiphertext> byColumn(Dense layer, DiagonalMatrix input) {
        ready(List.of(input));
        return each(
                        layer.outputs(),
                        column -> evaluator.add(
                                evaluator.multiplyPlainSum(
                                        input.vectors(),
                                        diagonal -> bySlot(
                                                row -> layer.weights()[(row + diagonal) % input.columns()][column])),
                                bySlot(row -> layer.biases()[row][column])))
                .vectors();
    }

    @Override
    public List<DiagonalMatrix> split(DiagonalMatrix input, int heads) {
        int width = input.columns() / heads;
        return IntStream.range(0, heads)
                .mapToObj(head -> times(List.of(input), width, (row, column) -> row == head * width + column ? 1 : 0))
                .toList();
    }

    @Override
    public DiagonalMatrix join(List<DiagonalMatrix> heads) {
        return times(heads, heads.size() * heads.getFirst().columns(), (row, column) -> row == column ? 1 : 0);
    }

    /** Diagonal e is the sum over d of diagonal d, times diagonal d - e rotated by e. */
    @Override
    public DiagonalMatrix gram(DiagonalMatrix input) {
        int level = ready(List.of(input));
        List<CkksEvaluator.Products> sums = new ArrayList<>();
        rotations(input, level, (rotated, steps) -> {
            CkksEvaluator.Products sum = evaluator.products(level);
            for (int diagonal = 0; diagonal < input.columns(); diagonal++) {
                sum.add(input.get(diagonal), rotated.get(diagonal - steps));
            }
            sums.add(sum);
        });
        return each(sums.size(), diagonal -> sums.get(diagonal).total());
    }

    /** Diagonal e is the sum over d of the left's diagonal d, times the right's diagonal e - d rotated by d. */
    @Override
    public DiagonalMatrix times(DiagonalMatrix left, DiagonalMatrix right) {
        int level = ready(List.of(left, right));
        List<CkksEvaluator.Products> sums = Stream.generate(() -> evaluator.products(level))
                .limit(right.columns())
                .toList();
        rotations(
                right,
                level,
                (rotated, steps) -> IntStream.range(0, sums.size())
                        .parallel()
                        .forEach(diagonal -> sums.get(diagonal).add(left.get(steps), rotated.get(diagonal - steps))));
        return each(sums.size(), diagonal -> sums.get(diagonal).total());
    }

    @Override
    public DiagonalMatrix square(DiagonalMatrix input) {
        int level = ready(List.of(input));
        return each(input.columns(), diagonal -> {
            CkksEvaluator.Products square = evaluator.products(level);
            square.add(input.get(diagonal), input.get(diagonal));
            return square.total();
        });
    }

    @Override
    public DiagonalMatrix plus(DiagonalMatrix left, DiagonalMatrix right) {
        return each(left.columns(), diagonal -> evaluator.add(left.get(diagonal), right.get(diagonal)));
    }

    @Override
    public DiagonalMatrix plus(DiagonalMatrix input, double constant) {
        return each(input.columns(), diagonal -> evaluator.add(input.get(diagonal), bySlot(_ -> constant)));
    }

    @Override
    public void endLayer() {
        refresher.endLayer();
    }

    /** Matrices of one width, side by side, times a clear one. */
    private DiagonalMatrix times(List<DiagonalMatrix> parts, int columns, Dense.Entry weight) {
        ready(parts);
        int width = parts.getFirst().columns();
        List<CkksCiphertext> all =
                parts.stream().flatMap(part -> part.vectors().stream()).toList();
        return each(
                columns,
                diagonal -> evaluator.multiplyPlainSum(
                        all,
                        source -> bySlot(row -> weight.at(
                                source / width * width + (row + source) % width, (row + diagonal) % columns))));
    }

    /**
     * Calls {@code use} with the matrix rotated by each number of steps. Going one step at a time needs only one Galois
     * key.
     */
    private void rotations(DiagonalMatrix matrix, int level, ObjIntConsumer<DiagonalMatrix> use) {
        DiagonalMatrix rotated = each(matrix.columns(), diagonal -> evaluator.modSwitchTo(matrix.get(diagonal), level));
        use.accept(rotated, 0);
        for (int steps = 1; steps < evaluator.slots(); steps++) {
            DiagonalMatrix before = rotated;
            rotated = each(matrix.columns(), diagonal -> evaluator.rotate(before.get(diagonal)));
            use.accept(rotated, steps);
        }
    }

    /** Refreshes the operands that have no level left, and returns the lowest level among them. */
    private int ready(List<DiagonalMatrix> operands) {
        for (DiagonalMatrix operand : operands) {
            if (evaluator.levelOf(operand.get(0)) == 0) {
                operand.replaceBy(refresher.refreshed(operand.vectors()));
            }
        }
        return operands.stream()
                .mapToInt(operand -> evaluator.levelOf(operand.get(0)))
                .min()
                .orElseThrow();
    }

    private double[] bySlot(IntToDoubleFunction valueOfRow) {
        double[] values = new double[evaluator.slots()];
        Arrays.setAll(values, valueOfRow);
        return values;
    }

    private static DiagonalMatrix each(int columns, IntFunction<CkksCiphertext> diagonal) {
        return new DiagonalMatrix(
                IntStream.range(0, columns).parallel().mapToObj(diagonal).toList());
    }
}
