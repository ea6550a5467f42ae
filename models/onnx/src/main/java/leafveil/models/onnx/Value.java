package leafveil.models.onnx;

import java.util.List;

/** What an edge of the graph carries. */
sealed interface Value permits Constant, Signal {
    Dims dims();

    /** The same values in the same order, with other dimensions. */
    Value reshaped(Dims dims);

    Value transposed(List<Integer> axes);
}
