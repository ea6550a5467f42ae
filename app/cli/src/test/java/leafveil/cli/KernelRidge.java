package leafveil.cli;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Ridge regression in its dual form, for few examples of many features. */
final class KernelRidge {
    private final double[][] lower;

    /** Takes the Cholesky factor of the Gram matrix of the first examples, with the penalty on its diagonal. */
    KernelRidge(double[][] gram, int examples, double penalty) {
        lower = new double[examples][];
        for (int i = 0; i < examples; i++) {
            lower[i] = new double[i + 1];
            for (int j = 0; j <= i; j++) {
                double rest = gram[i][j] - dot(lower[i], lower[j], j);
                lower[i][j] = j < i ? rest / lower[j][j] : Math.sqrt(rest + penalty);
            }
        }
    }

    /** The inner product of each row with each column. */
    static double[][] gram(List<double[]> rows, List<double[]> columns) {
        return rows.parallelStream()
                .map(row -> columns.stream()
                        .mapToDouble(column -> dot(row, column, row.length))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The prediction for each row of inner products with the examples. */
    double[] predict(IntToDoubleFunction target, double[][] products) {
        double mean =
                IntStream.range(0, lower.length).mapToDouble(target).average().orElseThrow();
        double[] weights = new double[lower.length];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (target.applyAsDouble(i) - mean - dot(lower[i], weights, i)) / lower[i][i];
        }
        for (int i = weights.length - 1; i >= 0; i--) {
            weights[i] /= lower[i][i];
            for (int j = 0; j < i; j++) {
                weights[j] -= lower[i][j] * weights[i];
            }
        }
        return Arrays.stream(products)
                .mapToDouble(row -> mean + dot(row, weights, weights.length))
                .toArray();
    }

    private static double dot(double[] a, double[] b, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
