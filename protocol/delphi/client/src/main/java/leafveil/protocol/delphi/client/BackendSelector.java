package leafveil.protocol.delphi.client;

import java.io.IOException;
import java.util.List;
import leafveil.protocol.api.cost.MeteredChannel;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.LinkProbe;
import leafveil.protocol.delphi.ExecutionPlan;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.circuits.Schedule;
import org.apache.commons.io.function.IOSupplier;

/** Picks a connection's back end. It measures the link only where the user and the server leave the choice open. */
final class BackendSelector {

    private final MeteredChannel channel;
    private final ExecutionPlan executionPlan;
    private final List<Backend> allowed;
    private final boolean inProcess;
    private final LinkProbe link;

    BackendSelector(MeteredChannel channel, DelphiClient client, BackendChoice choice, boolean inProcess) {
        this.channel = channel;
        executionPlan = client.executionPlan();
        allowed = choice.allowed().stream().filter(client::mayUse).toList();
        this.inProcess = inProcess;
        link = new LinkProbe(channel);
    }

    /** Those that the user and the server both allow. */
    List<Backend> allowed() {
        return allowed;
    }

    Backend forDiagnosis() throws IOException {
        return pick(() -> seconds(Backend.GC) < seconds(Backend.OT) ? Backend.GC : Backend.OT);
    }

    /** A ticket is made where the link is good, to be spent where it is not. */
    Backend forTicket() throws IOException {
        return pick(() -> Backend.OT);
    }

    private Backend pick(IOSupplier<Backend> whereFar) throws IOException {
        if (allowed.isEmpty()) {
            throw new ServerException(ErrorCode.NOT_TRUSTED);
        }
        if (allowed.size() == 1) {
            return allowed.getFirst();
        }
        return channel.asSetUp(() -> inProcess || link.isLocal() ? Backend.GC : whereFar.get());
    }

    /** Estimates the time of a back end's circuits. The linear layers cost the same on both. */
    private double seconds(Backend backend) throws IOException {
        Schedule schedule = executionPlan.schedule(backend);
        return link.secondsFor(schedule.offlineBytes() + schedule.onlineBytes(), schedule.flights());
    }
}
