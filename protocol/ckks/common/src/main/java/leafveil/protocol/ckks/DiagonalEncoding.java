package leafveil.protocol.ckks;

import java.util.stream.IntStream;
import leafveil.crypto.ckks.CkksParameters;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;

/** Halevi and Shoup's packing of a matrix of m columns as m vectors: slot i of diagonal d is row i's column (i + d) mod m. */
public final class DiagonalEncoding {
    private DiagonalEncoding() {}

    /** The CKKS parameters of a model, with one slot for each token. */
    public static CkksParameters parametersFor(CkksModelSpec spec) {
        return new CkksParameters(spec.scaleBits(), PatchTokens.COUNT);
    }

    public static double[] diagonal(double[][] matrix, int diagonal) {
        return IntStream.range(0, matrix.length)
                .mapToDouble(row -> matrix[row][(row + diagonal) % matrix[row].length])
                .toArray();
    }
}
