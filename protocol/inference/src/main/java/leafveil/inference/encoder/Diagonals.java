package leafveil.inference.encoder;

import java.util.List;
import java.util.stream.IntStream;
import leafveil.crypto.ckks.Encrypted;

/** An encrypted matrix of m columns as m vectors: slot i of diagonal d holds row i's column {@code (i + d) mod m}. */
public final class Diagonals {
    private List<Encrypted> vectors;

    public Diagonals(List<Encrypted> vectors) {
        this.vectors = vectors;
    }

    /** One diagonal of a clear matrix. */
    public static double[] of(double[][] matrix, int diagonal) {
        return IntStream.range(0, matrix.length)
                .mapToDouble(row -> matrix[row][(row + diagonal) % matrix[row].length])
                .toArray();
    }

    public List<Encrypted> vectors() {
        return vectors;
    }

    int columns() {
        return vectors.size();
    }

    Encrypted get(int diagonal) {
        return vectors.get(Math.floorMod(diagonal, columns()));
    }

    /** The same values, with more levels left. */
    void replaceBy(List<Encrypted> refreshed) {
        vectors = refreshed;
    }
}
