package leafveil.protocol.ckks.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.Shape;
import leafveil.models.spec.encoder.CkksModelSpec;
import leafveil.models.spec.encoder.PatchTokens;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.LayerCost;
import leafveil.protocol.api.cost.Scheme;
import leafveil.protocol.api.cost.StepCosts;

/** Turns the measurements of the CKKS protocol's steps into the cost of each layer. All of it is online. */
final class CkksCost {
    private CkksCost() {}

    static Cost of(StepCosts costs, CkksModelSpec spec) {
        int side = LeafGridSpec.SHAPE.width() / PatchTokens.PATCH;
        List<LayerCost> layers = new ArrayList<>();
        for (int layer = 0; layer <= spec.blocks() + 1; layer++) {
            boolean last = layer > spec.blocks();
            layers.add(new LayerCost(
                    layer == 0 ? "embedding" : last ? "scores" : "block " + layer,
                    last ? new Shape(spec.metadata().classes().size(), 1, 1) : new Shape(spec.width(), side, side),
                    0,
                    Map.of(
                            CostComponent.ONLINE_HE,
                                    costs.of(ProtocolStep.COMPUTE, layer).plus(costs.of(ProtocolStep.REQUEST, layer)),
                            CostComponent.ONLINE_REFRESH, costs.of(ProtocolStep.REFRESH, layer))));
        }
        return Cost.of(Scheme.CKKS, false, costs.of(ProtocolStep.SET_UP, 0), layers);
    }
}
