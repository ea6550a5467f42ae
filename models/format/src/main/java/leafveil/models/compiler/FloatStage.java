package leafveil.models.compiler;

import java.util.List;
import leafveil.models.plan.Link;

/**
 * A folded stage before its weights are rounded. It reads integer tensors, and its sums are real numbers.
 *
 * @param biases one for each channel, or one for each sum
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
public record FloatStage(List<Link> links, double[][] filters, double[] biases) {}
