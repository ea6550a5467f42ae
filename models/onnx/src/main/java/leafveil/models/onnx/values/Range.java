package leafveil.models.onnx.values;

/** The real numbers from {@code low} to {@code high}. */
public record Range(double low, double high) {
    public static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    public static final Range POSITIVE = new Range(0, Double.POSITIVE_INFINITY);

    double clamp(double value) {
        return Math.min(Math.max(value, low), high);
    }
}
