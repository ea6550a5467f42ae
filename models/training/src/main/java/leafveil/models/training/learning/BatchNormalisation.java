package leafveil.models.training.learning;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.norm.BatchNorm;
import leafveil.models.compiler.Layer;

/** Batch normalisation over all axes but the last. */
public final class BatchNormalisation {
    private static final float STATISTICS_MOMENTUM = 0.9f;

    private BatchNormalisation() {}

    /** Training updates the running mean and variance in place. */
    public static NDArray normalised(
            NDArray input, NDArray gain, NDArray bias, float[] mean, float[] variance, boolean training) {
        NDArray runningMean = input.getManager().create(mean);
        NDArray runningVariance = input.getManager().create(variance);
        NDArray output = BatchNorm.batchNorm(
                        input.reshape(-1, mean.length),
                        runningMean,
                        runningVariance,
                        gain,
                        bias,
                        1,
                        STATISTICS_MOMENTUM,
                        Layer.Norm.EPSILON,
                        training)
                .singletonOrThrow();
        if (training) {
            System.arraycopy(runningMean.toFloatArray(), 0, mean, 0, mean.length);
            System.arraycopy(runningVariance.toFloatArray(), 0, variance, 0, variance.length);
        }
        return output.reshape(input.getShape());
    }
}
