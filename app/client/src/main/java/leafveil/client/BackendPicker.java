package leafveil.client;

import java.io.IOException;
import leafveil.inference.Outline;
import leafveil.inference.backend.Schedule;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Probe;

/** Picks a connection's back end. It measures the link only where the user has left the choice open. */
final class BackendPicker {
    private interface Rule {
        Backend apply() throws IOException;
    }

    private final MeteredChannel channel;
    private final Outline outline;
    private final Route route;
    private final Probe link;

    BackendPicker(MeteredChannel channel, Outline outline, Route route) {
        this.channel = channel;
        this.outline = outline;
        this.route = route;
        link = new Probe(channel);
    }

    Backend forDiagnosis() throws IOException {
        return pick(() -> seconds(Backend.GC) < seconds(Backend.OT) ? Backend.GC : Backend.OT);
    }

    /** A ticket is made where the link is good, to be spent where it is not. */
    Backend forTicket() throws IOException {
        return pick(() -> Backend.OT);
    }

    private Backend pick(Rule whereFar) throws IOException {
        if (route.choice() != BackendChoice.AUTO) {
            return route.choice().allowed().getFirst();
        }
        channel.countAsSetUp(true);
        try {
            return route.embedded() || link.isLocal() ? Backend.GC : whereFar.apply();
        } finally {
            channel.countAsSetUp(false);
            channel.pause();
        }
    }

    /** The linear layers cost the same on both. */
    private double seconds(Backend backend) throws IOException {
        Schedule schedule = outline.schedule(backend);
        return link.secondsFor(schedule.offlineBytes() + schedule.onlineBytes(), schedule.flights());
    }
}
