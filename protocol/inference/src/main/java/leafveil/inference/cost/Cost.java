package leafveil.inference.cost;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What one diagnosis cost.
 *
 * @param prepared whether the offline phase was done ahead
 * @param setUp the connection's, as far as this diagnosis had to make it
 */
public record Cost(
        Scheme backend, int relus, boolean prepared, Spent setUp, Spent offline, Spent online, List<LayerCost> layers) {
    public Cost {
        layers = List.copyOf(layers);
    }

    /** With the totals of its layers. */
    public static Cost of(Scheme backend, boolean prepared, Spent setUp, List<LayerCost> layers) {
        Function<Boolean, Spent> phase =
                online -> layers.stream().map(layer -> layer.phase(online)).reduce(Spent.NOTHING, Spent::plus);
        return new Cost(
                backend,
                layers.stream().mapToInt(LayerCost::relus).sum(),
                prepared,
                setUp,
                phase.apply(false),
                phase.apply(true),
                layers);
    }

    public List<Part> parts() {
        return backend.parts();
    }

    /** Both phases, without the set-up. */
    public Spent total() {
        return offline.plus(online);
    }

    /** One part, over all layers. */
    public Spent of(Part part) {
        return layers.stream().map(layer -> layer.of(part)).reduce(Spent.NOTHING, Spent::plus);
    }

    /** Each figure's own median over the runs on one connection. So the layers need not add up to the phases exactly. */
    public static Cost median(List<Cost> runs) {
        List<LayerCost> layers = IntStream.range(0, runs.getFirst().layers.size())
                .mapToObj(index -> {
                    Map<Part, Spent> parts = new EnumMap<>(Part.class);
                    for (Part part : runs.getFirst().parts()) {
                        parts.put(
                                part,
                                medianOf(runs, run -> run.layers.get(index).of(part)));
                    }
                    LayerCost layer = runs.getFirst().layers.get(index);
                    return new LayerCost(layer.name(), layer.shape(), layer.relus(), parts);
                })
                .toList();
        return new Cost(
                runs.getFirst().backend,
                runs.getFirst().relus,
                runs.getFirst().prepared,
                runs.getFirst().setUp,
                medianOf(runs, Cost::offline),
                medianOf(runs, Cost::online),
                layers);
    }

    private static Spent medianOf(List<Cost> runs, Function<Cost, Spent> figure) {
        return Spent.median(runs.stream().map(figure).toList());
    }
}
