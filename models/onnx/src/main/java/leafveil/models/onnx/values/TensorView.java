package leafveil.models.onnx.values;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import leafveil.models.spec.Shape;

/**
 * A {@link LazyFeatureMap} as the graph arranges it. Reshaping and transposing only change this view.
 *
 * @param order for each value of the view, its index in the feature
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TensorView(LazyFeatureMap feature, Dims dims, int[] order) implements Value {
    public TensorView {
        if (dims.size() != order.length) {
            throw new IllegalArgumentException(order.length + " values do not fill " + dims);
        }
    }

    /** As [1, channel, row, column]. */
    public static TensorView of(LazyFeatureMap feature) {
        Shape shape = feature.shape();
        return new TensorView(
                feature,
                Dims.of(1, shape.channels(), shape.height(), shape.width()),
                IntStream.range(0, shape.size()).toArray());
    }

    /** Other values of the same shape, in the same view. */
    public TensorView with(LazyFeatureMap other) {
        return new TensorView(other, dims, order);
    }

    public boolean isArrangedLike(TensorView other) {
        return dims.equals(other.dims) && Arrays.equals(order, other.order);
    }

    /** The feature, for an operator that takes [1, channel, row, column]. */
    public LazyFeatureMap maps() {
        if (!isArrangedLike(of(feature))) {
            throw new IllegalArgumentException("its input of " + dims + " is not whole maps, channel by channel");
        }
        return feature;
    }

    /** A constant broadcast over the view, in the feature's order. */
    public double[] spread(Constant constant) {
        double[] inView = constant.broadcastTo(dims).values();
        double[] values = new double[order.length];
        IntStream.range(0, order.length).forEach(i -> values[order[i]] = inView[i]);
        return values;
    }

    @Override
    public TensorView reshaped(Dims newDims) {
        return new TensorView(feature, newDims, order);
    }

    @Override
    public TensorView transposed(List<Integer> axes) {
        return new TensorView(
                feature,
                dims.permuted(axes),
                Arrays.stream(dims.transposition(axes)).map(i -> order[i]).toArray());
    }
}
