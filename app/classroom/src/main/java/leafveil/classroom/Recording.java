package leafveil.classroom;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import leafveil.crypto.Bits;
import leafveil.inference.wire.Step;
import leafveil.models.plan.Plan;

/** What the server's end of a line saw, by step and stage, in the order in which those began. */
final class Recording implements Consumer<MemoryLine.Message> {
    record Place(Step step, int stage) {}

    private final SequencedMap<Place, Moment.Traffic> up = new LinkedHashMap<>();
    private final Map<Place, Moment.Traffic> down = new HashMap<>();
    private final List<byte[]> maskedTensors = new ArrayList<>();

    @Override
    public synchronized void accept(MemoryLine.Message message) {
        if (message.step() == Step.REQUEST) {
            return;
        }
        var place = new Place(message.step(), message.stage());
        up.putIfAbsent(place, Moment.Traffic.NONE);
        down.putIfAbsent(place, Moment.Traffic.NONE);
        (message.received() ? up : down).computeIfPresent(place, (_, traffic) -> traffic.plus(message.bytes()));
        if (message.received() && message.step() == Step.APPLY_WEIGHTS) {
            maskedTensors.add(message.bytes());
        }
    }

    synchronized List<Place> places() {
        return List.copyOf(up.keySet());
    }

    synchronized Moment.Traffic traffic(Place place, boolean toServer) {
        return (toServer ? up : down).getOrDefault(place, Moment.Traffic.NONE);
    }

    /** The values in the server's nth online message, which stand for a tensor. */
    synchronized int[] received(int nth, Plan plan, int tensor) {
        return Bits.unpack(maskedTensors.get(nth), plan.shapeOf(tensor).size(), plan.shareBits(tensor));
    }
}
