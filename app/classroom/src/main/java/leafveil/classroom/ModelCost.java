package leafveil.classroom;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.Part;
import leafveil.inference.cost.Spent;
import leafveil.inference.wire.Backend;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;

/** What one run of a shipped model spent on its weights, and what on its ReLUs. */
public record ModelCost(String model, int relus, Spent linear, Spent circuits) {
    private static final List<String> MODELS = Stream.of(
                    "sphynx", "seesaw", "vgg", "resnet", "vgg-large", "resnet-large")
            .map(name -> Zoo.TOMATO + "-" + name)
            .toList();

    /** Runs each. */
    public static List<ModelCost> ofTheZoo(Backend backend) throws IOException {
        List<ModelCost> costs = new ArrayList<>();
        for (String model : MODELS) {
            costs.add(of(Zoo.load(model), backend));
        }
        return costs;
    }

    static ModelCost of(Model model, Backend backend) throws IOException {
        Cost cost = Duet.costOf(model, backend);
        return new ModelCost(
                model.plan().identity().name(),
                cost.relus(),
                cost.of(Part.OFFLINE_HE).plus(cost.of(Part.ONLINE_SS)),
                circuitsIn(cost::of));
    }

    /** An estimate of the time on a link alone: each byte at its rate, and each round trip. */
    public static double secondsOn(Spent spent, double megabits, double roundTripMillis) {
        return spent.bytes() * Byte.SIZE / (megabits * 1e6) + spent.rounds() * roundTripMillis / 1e3;
    }

    static Spent circuitsIn(Function<Part, Spent> parts) {
        return Stream.of(Part.OFFLINE_OT, Part.OFFLINE_GC, Part.ONLINE_GC, Part.ONLINE_GMW)
                .map(parts)
                .reduce(Spent.NOTHING, Spent::plus);
    }
}
