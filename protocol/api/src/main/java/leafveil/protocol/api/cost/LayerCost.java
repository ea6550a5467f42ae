package leafveil.protocol.api.cost;

import java.util.Map;
import leafveil.models.spec.Shape;

/** What one stage cost. */
public record LayerCost(String name, Shape shape, int relus, Map<CostComponent, Measurement> parts) {
    public LayerCost {
        parts = Map.copyOf(parts);
    }

    public Measurement of(CostComponent part) {
        return parts.getOrDefault(part, Measurement.NOTHING);
    }

    public Measurement phase(boolean online) {
        return parts.keySet().stream()
                .sorted()
                .filter(part -> part.online() == online)
                .map(this::of)
                .reduce(Measurement.NOTHING, Measurement::plus);
    }
}
