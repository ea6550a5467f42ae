package leafveil.protocol.api.cost;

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
        Scheme scheme,
        int relus,
        boolean prepared,
        Measurement setUp,
        Measurement offline,
        Measurement online,
        List<LayerCost> layers) {
    public Cost {
        layers = List.copyOf(layers);
    }

    /** With the totals of its layers. */
    public static Cost of(Scheme scheme, boolean prepared, Measurement setUp, List<LayerCost> layers) {
        Function<Boolean, Measurement> phase = online ->
                layers.stream().map(layer -> layer.phase(online)).reduce(Measurement.NOTHING, Measurement::plus);
        return new Cost(
                scheme,
                layers.stream().mapToInt(LayerCost::relus).sum(),
                prepared,
                setUp,
                phase.apply(false),
                phase.apply(true),
                layers);
    }

    public static Cost inTheClear(int relus, double seconds) {
        return new Cost(
                Scheme.CLEAR,
                relus,
                false,
                Measurement.NOTHING,
                Measurement.NOTHING,
                Measurement.time(seconds),
                List.of());
    }

    public List<CostComponent> parts() {
        return scheme.parts();
    }

    /** Both phases, without the set-up. */
    public Measurement total() {
        return offline.plus(online);
    }

    /** One part, over all layers. */
    public Measurement of(CostComponent part) {
        return layers.stream().map(layer -> layer.of(part)).reduce(Measurement.NOTHING, Measurement::plus);
    }

    /** Each figure's own median over the runs on one connection. So the layers need not add up to the phases exactly. */
    public static Cost median(List<Cost> runs) {
        List<LayerCost> layers = IntStream.range(0, runs.getFirst().layers.size())
                .mapToObj(index -> {
                    Map<CostComponent, Measurement> parts = new EnumMap<>(CostComponent.class);
                    for (CostComponent part : runs.getFirst().parts()) {
                        parts.put(
                                part,
                                medianOf(runs, run -> run.layers.get(index).of(part)));
                    }
                    LayerCost layer = runs.getFirst().layers.get(index);
                    return new LayerCost(layer.name(), layer.shape(), layer.relus(), parts);
                })
                .toList();
        return new Cost(
                runs.getFirst().scheme,
                runs.getFirst().relus,
                runs.getFirst().prepared,
                runs.getFirst().setUp,
                medianOf(runs, Cost::offline),
                medianOf(runs, Cost::online),
                layers);
    }

    private static Measurement medianOf(List<Cost> runs, Function<Cost, Measurement> figure) {
        return Measurement.median(runs.stream().map(figure).toList());
    }
}
