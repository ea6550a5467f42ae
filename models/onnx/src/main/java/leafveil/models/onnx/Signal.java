package leafveil.models.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.plan.Shape;

/**
 * A {@link Feature} as the graph arranges it. Reshaping and transposing only change this view.
 *
 * @param order for each value of the view, its index in the feature
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
record Signal(Feature feature, Dims dims, int[] order) implements Value {
    Signal {
        if (dims.size() != order.length) {
            throw new IllegalArgumentException(order.length + " values do not fill " + dims);
        }
    }

    /** As [1, channel, row, column]. */
    static Signal of(Feature feature) {
        Shape shape = feature.shape();
        return new Signal(
                feature,
                Dims.of(1, shape.channels(), shape.height(), shape.width()),
                IntStream.range(0, shape.size()).toArray());
    }

    /** Other values of the same shape, in the same view. */
    Signal with(Feature other) {
        return new Signal(other, dims, order);
    }

    boolean isArrangedLike(Signal other) {
        return dims.equals(other.dims) && Arrays.equals(order, other.order);
    }

    /** The feature, for an operator that takes [1, channel, row, column]. */
    Feature maps() {
        if (!isArrangedLike(of(feature))) {
            throw new IllegalArgumentException("its input of " + dims + " is not whole maps, channel by channel");
        }
        return feature;
    }

    /** A constant broadcast over the view, in the feature's order. */
    double[] spread(Constant constant) {
        double[] inView = constant.broadcastTo(dims).values();
        double[] values = new double[order.length];
        IntStream.range(0, order.length).forEach(i -> values[order[i]] = inView[i]);
        return values;
    }

    @Override
    public Signal reshaped(Dims newDims) {
        return new Signal(feature, newDims, order);
    }

    @Override
    public Signal transposed(List<Integer> axes) {
        return new Signal(
                feature,
                dims.permuted(axes),
                Arrays.stream(dims.transposition(axes)).map(i -> order[i]).toArray());
    }
}
