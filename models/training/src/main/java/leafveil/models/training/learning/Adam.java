package leafveil.models.training.learning;

/** One Adam update of one array, with both moments in arrays that a checkpoint can hold. */
public final class Adam {
    private static final float MOMENTUM = 0.9f;
    private static final float SQUARE_MOMENTUM = 0.99f;

    private Adam() {}

    public static void step(float[] values, float[] gradient, float[] mean, float[] square, float rate) {
        for (int i = 0; i < values.length; i++) {
            mean[i] += (1 - MOMENTUM) * (gradient[i] - mean[i]);
            square[i] += (1 - SQUARE_MOMENTUM) * (gradient[i] * gradient[i] - square[i]);
            values[i] -= (float) (rate * mean[i] / (Math.sqrt(square[i]) + 1e-6));
        }
    }
}
