package leafveil.models.compiler;

import java.util.List;
import leafveil.models.spec.ConvSpec;

/**
 * A fused stage before its weights are rounded. It reads integer tensors, and its sums are real numbers.
 *
 * @param biases one for each channel, or one for each sum
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record FloatStage(List<ConvSpec> convs, double[][] filters, double[] biases) {}
