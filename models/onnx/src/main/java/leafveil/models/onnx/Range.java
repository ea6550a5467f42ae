package leafveil.models.onnx;

/** The real numbers from {@code low} to {@code high}. */
record Range(double low, double high) {
    static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    static final Range POSITIVE = new Range(0, Double.POSITIVE_INFINITY);

    double clamp(double value) {
        return Math.min(Math.max(value, low), high);
    }
}
