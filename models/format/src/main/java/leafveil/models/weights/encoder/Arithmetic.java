package leafveil.models.weights.encoder;

import java.util.List;

/**
 * All that an encoder does. Each operation but the two sums takes one level of a homomorphic scheme.
 *
 * @param <M> a matrix with a row for each token
 */
public interface Arithmetic<M> {
    M apply(Dense layer, M input);

    List<M> split(M input, int heads);

    M join(List<M> heads);

    /** The input times its own transpose. */
    M gram(M input);

    /** Of a square matrix and another. */
    M times(M left, M right);

    /** Entry by entry. */
    M square(M input);

    M plus(M left, M right);

    M plus(M input, double constant);

    /** Says that the embedding, or a block, is done. */
    default void endLayer() {}
}
