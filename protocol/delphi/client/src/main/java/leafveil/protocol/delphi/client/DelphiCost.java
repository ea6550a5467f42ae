package leafveil.protocol.delphi.client;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import leafveil.models.spec.DelphiModelSpec;
import leafveil.models.spec.Stage;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.LayerCost;
import leafveil.protocol.api.cost.Measurement;
import leafveil.protocol.api.cost.StepCosts;
import leafveil.protocol.delphi.circuits.Backend;
import org.jspecify.annotations.Nullable;

/** Turns the measurements of DELPHI's steps into the cost of each layer. */
public record DelphiCost(DelphiModelSpec spec, Backend backend) {
    private static final Map<CostComponent, ProtocolStep> STEPS = Map.of(
            CostComponent.OFFLINE_HE, ProtocolStep.SHARE_SUMS,
            CostComponent.OFFLINE_OT, ProtocolStep.TRANSFER,
            CostComponent.OFFLINE_GC, ProtocolStep.GARBLE,
            CostComponent.ONLINE_SS, ProtocolStep.APPLY_WEIGHTS,
            CostComponent.ONLINE_GC, ProtocolStep.EVALUATE,
            CostComponent.ONLINE_GMW, ProtocolStep.EXCHANGE);
    private static final List<CostComponent> OFFLINE =
            Stream.of(CostComponent.values()).filter(part -> !part.online()).toList();

    /**
     * The last layer is the output circuit. The request counts towards the first step that it asked for.
     *
     * @param ticket the offline phase's measurements, if it was run ahead
     */
    public Cost of(StepCosts steps, @Nullable StepCosts ticket) {
        List<LayerCost> layers = new ArrayList<>();
        for (int index = 0; index <= spec.plan().stages().size(); index++) {
            Map<CostComponent, Measurement> parts = new EnumMap<>(CostComponent.class);
            for (CostComponent part : backend.scheme().parts()) {
                parts.put(part, (ticket == null || part.online() ? steps : ticket).of(stepOf(part), index));
            }
            parts.merge(
                    ticket == null ? CostComponent.OFFLINE_HE : CostComponent.ONLINE_SS,
                    steps.of(ProtocolStep.REQUEST, index),
                    Measurement::plus);
            layers.add(layer(index, parts));
        }
        return Cost.of(backend.scheme(), ticket != null, steps.of(ProtocolStep.SET_UP, 0), layers);
    }

    /** Writes an offline phase's measurements, to be stored with its ticket. */
    void writeOffline(StepCosts steps, DataOutput out) throws IOException {
        for (LayerCost layer : of(steps, null).layers()) {
            for (CostComponent part : OFFLINE) {
                Measurement spent = layer.of(part);
                out.writeDouble(spent.seconds());
                out.writeLong(spent.sent());
                out.writeLong(spent.received());
                out.writeInt(spent.rounds());
            }
        }
    }

    StepCosts readOffline(DataInput in) throws IOException {
        var steps = new StepCosts();
        for (int stage = 0; stage <= spec.plan().stages().size(); stage++) {
            for (CostComponent part : OFFLINE) {
                steps.add(
                        stepOf(part),
                        stage,
                        new Measurement(in.readDouble(), in.readLong(), in.readLong(), in.readInt()));
            }
        }
        return steps;
    }

    private LayerCost layer(int index, Map<CostComponent, Measurement> parts) {
        List<Stage> stages = spec.plan().stages();
        if (index == stages.size()) {
            return new LayerCost(
                    spec.mapStage().isPresent() ? "heat map" : "answer",
                    spec.linearStages().getLast().shape(),
                    0,
                    parts);
        }
        Stage stage = stages.get(index);
        return new LayerCost(
                stage.relus() == 0 ? "scores" : "stage " + (index + 1), stage.shape(), stage.relus(), parts);
    }

    private static ProtocolStep stepOf(CostComponent part) {
        return Objects.requireNonNull(STEPS.get(part));
    }
}
