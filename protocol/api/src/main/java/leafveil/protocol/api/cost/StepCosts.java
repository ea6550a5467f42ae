package leafveil.protocol.api.cost;

import java.util.HashMap;
import java.util.Map;
import leafveil.protocol.api.channel.ProtocolStep;

/** The measurements of each step of each stage, as a {@link MeteredChannel} takes them. */
public final class StepCosts {
    private record Key(ProtocolStep step, int stage) {}

    private final Map<Key, Measurement> measurements = new HashMap<>();

    public void add(ProtocolStep step, int stage, Measurement measurement) {
        measurements.merge(new Key(step, stage), measurement, Measurement::plus);
    }

    public Measurement of(ProtocolStep step, int stage) {
        return measurements.getOrDefault(new Key(step, stage), Measurement.NOTHING);
    }
}
