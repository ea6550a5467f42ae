package leafveil.models.onnx.values;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A tensor that does not depend on the photo. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Constant(Dims dims, double[] values) implements Value {
    public Constant {
        if (values.length != dims.size()) {
            throw new IllegalArgumentException("a tensor of " + dims + " holds " + values.length + " values");
        }
    }

    public static Constant vector(double... values) {
        return new Constant(Dims.of(values.length), values);
    }

    public static Constant vector(List<? extends Number> values) {
        return vector(values.stream().mapToDouble(Number::doubleValue).toArray());
    }

    public List<Integer> integers() {
        return Arrays.stream(values).mapToObj(value -> (int) value).toList();
    }

    public float[] floats() {
        float[] floats = new float[values.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }

    @Override
    public Constant reshaped(Dims newDims) {
        return new Constant(newDims, values);
    }

    @Override
    public Constant transposed(List<Integer> axes) {
        return picked(dims.permuted(axes), dims.transposition(axes));
    }

    public Constant map(DoubleUnaryOperator change) {
        return new Constant(dims, Arrays.stream(values).map(change).toArray());
    }

    Constant broadcastTo(Dims target) {
        return picked(target, dims.broadcastTo(target));
    }

    private Constant picked(Dims newDims, int[] indices) {
        return new Constant(
                newDims,
                Arrays.stream(indices).mapToDouble(index -> values[index]).toArray());
    }
}
