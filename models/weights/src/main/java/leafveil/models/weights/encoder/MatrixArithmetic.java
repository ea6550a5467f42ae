package leafveil.models.weights.encoder;

import java.util.List;

/**
 * The matrix operations of an encoder. Each but the two sums takes one level of a homomorphic scheme.
 *
 * @param <M> a matrix with a row for each token
 */
public interface MatrixArithmetic<M> {
    M apply(Dense layer, M input);

    List<M> split(M input, int heads);

    M join(List<M> heads);

    /** The input times its own transpose. */
    M gram(M input);

    /** The matrix product of a square matrix and another. */
    M times(M left, M right);

    /** Squares each entry. */
    M square(M input);

    M plus(M left, M right);

    M plus(M input, double constant);

    /** Says that the embedding, or a block, is done. */
    default void endLayer() {}
}
