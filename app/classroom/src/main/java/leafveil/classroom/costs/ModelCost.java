package leafveil.classroom.costs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import leafveil.classroom.session.InProcessSession;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.cost.CostComponent;
import leafveil.protocol.api.cost.Measurement;
import leafveil.protocol.delphi.circuits.Backend;

/** One run of a shipped model, split into the cost of its linear layers and that of its circuits. */
public record ModelCost(String model, int relus, Measurement linear, Measurement circuits) {
    private static final List<String> MODELS = Stream.of(
                    "sphynx", "seesaw", "vgg", "resnet", "vgg-large", "resnet-large")
            .map(name -> Zoo.TOMATO + "-" + name)
            .toList();

    /** Runs each of the compared models once. */
    public static List<ModelCost> ofTheZoo(Backend backend) throws IOException {
        List<ModelCost> costs = new ArrayList<>();
        for (String model : MODELS) {
            costs.add(of(Zoo.load(model), backend));
        }
        return costs;
    }

    static ModelCost of(Model model, Backend backend) throws IOException {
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
