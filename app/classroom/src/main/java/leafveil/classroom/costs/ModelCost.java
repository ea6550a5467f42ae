package leafveil.classroom.costs;

import java.io.IOException;
import java.util.function.Function;
import java.util.stream.Stream;
import leafveil.classroom.session.InProcessSession;
import leafveil.models.weights.Model;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.Measurement;
import leafveil.protocol.delphi.circuits.Backend;

/** One run of a shipped model, split into the cost of its linear layers and that of its circuits. */
public record ModelCost(String model, int relus, Measurement linear, Measurement circuits) {
    public static ModelCost of(Model model, Backend backend) throws IOException {
        Cost cost = InProcessSession.costOf(model, backend);
        return new ModelCost(
                model.plan().metadata().name(),
                cost.relus(),
                cost.of(CostComponent.OFFLINE_HE).plus(cost.of(CostComponent.ONLINE_SS)),
                circuitsIn(cost::of));
    }

    /** Estimates the time on a link from the bytes and the round trips, without computation. */
    public static double secondsOn(Measurement spent, double megabits, double roundTripMillis) {
        return spent.bytes() * Byte.SIZE / (megabits * 1e6) + spent.rounds() * roundTripMillis / 1e3;
    }

    static Measurement circuitsIn(Function<CostComponent, Measurement> parts) {
        return Stream.of(
                        CostComponent.OFFLINE_OT,
                        CostComponent.OFFLINE_GC,
                        CostComponent.ONLINE_GC,
                        CostComponent.ONLINE_GMW)
                .map(parts)
                .reduce(Measurement.NOTHING, Measurement::plus);
    }
}
