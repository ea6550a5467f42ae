package leafveil.models.weights.encoder;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import leafveil.models.spec.encoder.PatchTokens;

/**
 * A fully connected layer on each token.
 *
 * @param weights by input and output
 * @param biases by token and output, so that they can hold an embedding of the position
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Dense(double[][] weights, double[][] biases) {
    public static Dense of(int inputs, int outputs, Entry weight, Entry bias) {
        return new Dense(matrix(inputs, outputs, weight), matrix(PatchTokens.COUNT, outputs, bias));
    }

    /** A matrix's entries. */
    public interface Entry {
        double at(int row, int column);
    }

    public static double[][] matrix(int rows, int columns, Entry entry) {
        return IntStream.range(0, rows)
                .mapToObj(row -> IntStream.range(0, columns)
                        .mapToDouble(column -> entry.at(row, column))
                        .toArray())
                .toArray(double[][]::new);
    }

    public int outputs() {
        return biases[0].length;
    }

    /** This layer after {@code gain * x + offset} on each input, as one layer. */
    public Dense after(IntToDoubleFunction gain, IntToDoubleFunction offset) {
        return of(
                weights.length,
                outputs(),
                (input, output) -> gain.applyAsDouble(input) * weights[input][output],
                (token, output) -> biases[token][output]
                        + IntStream.range(0, weights.length)
                                .mapToDouble(input -> offset.applyAsDouble(input) * weights[input][output])
                                .sum());
    }

    /** This layer before {@code gain * (y + offset)} on each output, as one layer. */
    public Dense before(IntToDoubleFunction gain, IntToDoubleFunction offset) {
        return of(
                weights.length,
                outputs(),
                (input, output) -> gain.applyAsDouble(output) * weights[input][output],
                (token, output) -> gain.applyAsDouble(output) * (biases[token][output] + offset.applyAsDouble(output)));
    }
}
