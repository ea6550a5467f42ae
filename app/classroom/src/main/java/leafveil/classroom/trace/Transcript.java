package leafveil.classroom.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import leafveil.classroom.session.InMemoryChannel;
import leafveil.crypto.Bits;
import leafveil.models.spec.Plan;
import leafveil.protocol.api.channel.ProtocolStep;

/** The messages that the server's end of a channel saw, by step and stage, in order. */
public final class Transcript implements Consumer<InMemoryChannel.Message> {
    record Place(ProtocolStep step, int stage) {}

    private final SequencedMap<Place, TraceStep.Traffic> up = new LinkedHashMap<>();
    private final Map<Place, TraceStep.Traffic> down = new HashMap<>();
    private final List<byte[]> maskedTensors = new ArrayList<>();

    @Override
    public synchronized void accept(InMemoryChannel.Message message) {
        if (message.step() == ProtocolStep.REQUEST) {
            return;
        }
        var place = new Place(message.step(), message.stage());
        up.putIfAbsent(place, TraceStep.Traffic.NONE);
        down.putIfAbsent(place, TraceStep.Traffic.NONE);
        (message.received() ? up : down).computeIfPresent(place, (_, traffic) -> traffic.plus(message.bytes()));
        if (message.received() && message.step() == ProtocolStep.APPLY_WEIGHTS) {
            maskedTensors.add(message.bytes());
        }
    }

    synchronized List<Place> places() {
        return List.copyOf(up.keySet());
    }

    synchronized TraceStep.Traffic traffic(Place place, boolean toServer) {
        return (toServer ? up : down).getOrDefault(place, TraceStep.Traffic.NONE);
    }

    /** The values in the server's nth online message, which stand for a tensor. */
    public synchronized int[] received(int nth, Plan plan, int tensor) {
        return Bits.unpack(maskedTensors.get(nth), plan.shapeOf(tensor).size(), plan.shareBits(tensor));
    }
}
