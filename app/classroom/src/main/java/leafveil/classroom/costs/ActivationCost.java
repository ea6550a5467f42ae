package leafveil.classroom.costs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import leafveil.classroom.session.InProcessSession;
import leafveil.classroom.session.ToyModels;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.Layer;
import leafveil.models.spec.Activation;
import leafveil.models.spec.ConvAxis;
import leafveil.models.spec.Padding;
import leafveil.models.spec.Shape;
import leafveil.models.weights.Model;
import leafveil.protocol.api.cost.LayerCost;
import leafveil.protocol.delphi.circuits.Backend;

/** The traffic for one output of an activation, from a run of thousands on each back end, all on sums of one width. */
public record ActivationCost(String name, long garbledBytes, long sharedBytes) {
    public static final int RING_BITS = 22;
    public static final String MAX_POOL = "MAX_POOL";

    private static final int SHIFT = 10;
    private static final int SIDE = 64;

    /** Each {@link ActivationFunction} under its name, and a ReLU with a max-pool of two by two. */
    public static List<ActivationCost> ofEach() throws IOException {
        List<ActivationCost> costs = new ArrayList<>();
        for (ActivationFunction curve : ActivationFunction.values()) {
            costs.add(of(curve.name(), SIDE, curve.trained().atShift().apply(SHIFT)));
        }
        var pairs = new ConvAxis(2 * SIDE, 2, 2, 0, 0, Padding.ZERO);
        costs.add(of(
                MAX_POOL, 2 * SIDE, new Activation.MaxPool(new Activation.Relu(SHIFT, Layer.Relu.BITS), pairs, pairs)));
        return costs;
    }

    private static ActivationCost of(String name, int side, Activation activation) throws IOException {
        Model toy = ToyModels.of(new Shape(1, side, side), RING_BITS, activation);
        return new ActivationCost(name, bytesEach(toy, Backend.GC), bytesEach(toy, Backend.OT));
    }

    private static long bytesEach(Model toy, Backend backend) throws IOException {
        LayerCost layer = InProcessSession.costOf(toy, backend).layers().getFirst();
        return ModelCost.circuitsIn(layer::of).bytes() / layer.shape().size();
    }
}
