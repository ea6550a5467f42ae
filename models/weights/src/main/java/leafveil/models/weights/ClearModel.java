package leafveil.models.weights;

import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.OutputPolicy;

/** A model as its owner holds it. */
public interface ClearModel {
    /** Throws {@link IllegalArgumentException} for a policy that the model cannot be served under. */
    ModelSpec spec(OutputPolicy policy);

    /** What a private run releases, computed in the clear. */
    ModelOutput answer(int[] input, OutputPolicy policy);

    default ModelMetadata metadata() {
        return spec(OutputPolicy.EXPLAIN).metadata();
    }
}
