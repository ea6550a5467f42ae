package leafveil.models.weights.encoder;

import java.util.List;
import java.util.stream.IntStream;

/** On plain numbers, by token and feature. */
public final class ClearArithmetic implements MatrixArithmetic<double[][]> {
    @Override
    public double[][] apply(Dense layer, double[][] input) {
        return plus(times(input, layer.weights()), layer.biases());
    }

    @Override
    public List<double[][]> split(double[][] input, int heads) {
        int width = input[0].length / heads;
        return IntStream.range(0, heads)
                .mapToObj(head -> Dense.matrix(input.length, width, (row, column) -> input[row][head * width + column]))
                .toList();
    }

    @Override
    public double[][] join(List<double[][]> heads) {
        int width = heads.getFirst()[0].length;
        return Dense.matrix(
                heads.getFirst().length,
                heads.size() * width,
                (row, column) -> heads.get(column / width)[row][column % width]);
    }

    @Override
    public double[][] gram(double[][] input) {
        return times(input, Dense.matrix(input[0].length, input.length, (row, column) -> input[column][row]));
    }

    @Override
    public double[][] times(double[][] left, double[][] right) {
        double[][] product = new double[left.length][right[0].length];
        for (int row = 0; row < left.length; row++) {
            for (int inner = 0; inner < right.length; inner++) {
                for (int column = 0; column < product[row].length; column++) {
                    product[row][column] += left[row][inner] * right[inner][column];
                }
            }
        }
        return product;
    }

    @Override
    public double[][] square(double[][] input) {
        return like(input, (row, column) -> input[row][column] * input[row][column]);
    }

    @Override
    public double[][] plus(double[][] left, double[][] right) {
        return like(left, (row, column) -> left[row][column] + right[row][column]);
    }

    @Override
    public double[][] plus(double[][] input, double constant) {
        return like(input, (row, column) -> input[row][column] + constant);
    }

    private static double[][] like(double[][] shape, Dense.Entry cell) {
        return Dense.matrix(shape.length, shape[0].length, cell);
    }
}
