package leafveil.inference.cost;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Stage;
import leafveil.models.plan.Terms;
import org.jspecify.annotations.Nullable;

/** What was spent on each step of each stage. */
public final class Ledger {
    private record Account(Step step, int stage) {}

    private static final Map<Part, Step> STEPS = Map.of(
            Part.OFFLINE_HE,
            Step.SHARE_SUMS,
            Part.OFFLINE_OT,
            Step.TRANSFER,
            Part.OFFLINE_GC,
            Step.GARBLE,
            Part.ONLINE_SS,
            Step.APPLY_WEIGHTS,
            Part.ONLINE_GC,
            Step.EVALUATE,
            Part.ONLINE_GMW,
            Step.EXCHANGE);

    private final Map<Account, Spent> accounts = new HashMap<>();
    private @Nullable Ledger prepared;

    void charge(Step step, int stage, Spent spent) {
        accounts.merge(new Account(step, stage), spent, Spent::plus);
    }

    /** The last layer is the release. Asking the server counts towards the first thing that was asked for. */
    public Cost cost(Terms terms, Backend backend) {
        List<Stage> stages = terms.plan().stages();
        List<LayerCost> layers = new ArrayList<>();
        for (int index = 0; index <= stages.size(); index++) {
            Map<Part, Spent> parts = new EnumMap<>(Part.class);
            for (Part part : Scheme.of(backend).parts()) {
                parts.put(part, of(Objects.requireNonNull(STEPS.get(part)), index));
            }
            parts.merge(prepared != null ? Part.ONLINE_SS : Part.OFFLINE_HE, of(Step.REQUEST, index), Spent::plus);
            layers.add(layer(terms, index, parts));
        }
        return Cost.of(Scheme.of(backend), prepared != null, of(Step.SET_UP, 0), layers);
    }

    /** Writes the offline phase's accounts, to be kept with its ticket. */
    public void writeOffline(Terms terms, Backend backend, DataOutput out) throws IOException {
        for (LayerCost layer : cost(terms, backend).layers()) {
            for (Part part : offlineParts()) {
                Spent spent = layer.of(part);
                out.writeDouble(spent.seconds());
                out.writeLong(spent.sent());
                out.writeLong(spent.received());
                out.writeInt(spent.rounds());
            }
        }
    }

    public static Ledger readOffline(Terms terms, DataInput in) throws IOException {
        var ledger = new Ledger();
        for (int stage = 0; stage <= terms.plan().stages().size(); stage++) {
            for (Part part : offlineParts()) {
                ledger.charge(
                        Objects.requireNonNull(STEPS.get(part)),
                        stage,
                        new Spent(in.readDouble(), in.readLong(), in.readLong(), in.readInt()));
            }
        }
        return ledger;
    }

    /** Counts an offline phase that was done ahead, or none. */
    public void setPrepared(@Nullable Ledger offline) {
        prepared = offline;
    }

    public Spent of(Step step, int stage) {
        Spent own = accounts.getOrDefault(new Account(step, stage), Spent.NOTHING);
        return prepared == null ? own : own.plus(prepared.of(step, stage));
    }

    private static List<Part> offlineParts() {
        return Arrays.stream(Part.values()).filter(part -> !part.online()).toList();
    }

    private static LayerCost layer(Terms terms, int index, Map<Part, Spent> parts) {
        List<Stage> stages = terms.plan().stages();
        if (index == stages.size()) {
            return new LayerCost(
                    terms.mapStage().isPresent() ? "heat map" : "answer",
                    terms.linearStages().getLast().shape(),
                    0,
                    parts);
        }
        Stage stage = stages.get(index);
        return new LayerCost(
                stage.relus() == 0 ? "scores" : "stage " + (index + 1), stage.shape(), stage.relus(), parts);
    }
}
