package leafveil.inference.encoder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.LayerCost;
import leafveil.inference.cost.Ledger;
import leafveil.inference.cost.Part;
import leafveil.inference.cost.Scheme;
import leafveil.inference.wire.Step;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.encoder.Tokens;
import leafveil.models.plan.Shape;

/** What a run of an encoder cost, layer by layer. All of it needs the photo. */
public final class EncoderCost {
    private EncoderCost() {}

    public static Cost of(Ledger ledger, EncoderPlan plan) {
        int side = Tokens.GRID.width() / Tokens.PATCH;
        List<LayerCost> layers = new ArrayList<>();
        for (int layer = 0; layer <= plan.blocks() + 1; layer++) {
            boolean last = layer > plan.blocks();
            layers.add(new LayerCost(
                    layer == 0 ? "embedding" : last ? "scores" : "block " + layer,
                    last ? new Shape(plan.identity().classes().size(), 1, 1) : new Shape(plan.width(), side, side),
                    0,
                    Map.of(
                            Part.ONLINE_HE, ledger.of(Step.COMPUTE, layer).plus(ledger.of(Step.REQUEST, layer)),
                            Part.ONLINE_REFRESH, ledger.of(Step.REFRESH, layer))));
        }
        return Cost.of(Scheme.CKKS, false, ledger.of(Step.SET_UP, 0), layers);
    }
}
