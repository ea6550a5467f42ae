package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import leafveil.models.compiler.Window;

/**
 * A convolution that is yet to be applied to a layer's output.
 *
 * @param weights as [tap, input channel, output channel]
 */
record PendingConv(int source, Window window, NDArray weights) {
    /** Whether windows cover each place once, from the corner on, which makes a plain matrix product. */
    static boolean tiles(Window window) {
        int stride = window.rows().stride();
        return window.equals(Window.square(stride, stride)) && window.rows().before() == 0;
    }

    PendingConv times(NDArray factor) {
        return new PendingConv(source, window, weights.mul(factor));
    }

    /** This filter and then one of a single tap. */
    PendingConv then(PendingConv pointwise) {
        return new PendingConv(source, window, weights.matMul(pointwise.weights.squeeze(0)));
    }

    NDArray response(Fourier grid) {
        return grid.response(weights.getManager(), window)
                .matMul(weights.reshape(window.taps(), -1))
                .reshape(grid.frequencies(), -1, weights.size(2));
    }
}
