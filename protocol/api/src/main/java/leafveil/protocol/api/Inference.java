package leafveil.protocol.api;

import leafveil.models.spec.ModelOutput;
import leafveil.models.spec.ModelSpec;
import leafveil.protocol.api.cost.Cost;

/** The outcome of running a model once: the output, the spec that it was computed under, and the cost. */
public record Inference(ModelSpec spec, ModelOutput output, Cost cost) {}
