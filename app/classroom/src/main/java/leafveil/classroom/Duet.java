package leafveil.classroom;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.inference.DelphiClient;
import leafveil.inference.DelphiServer;
import leafveil.inference.ServedModel;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.Request;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;

/** A client, and a server on a thread of its own. */
final class Duet implements AutoCloseable {
    final DelphiClient client;

    private final MemoryLine line;
    private final MeteredChannel meter;

    Duet(ServedModel served, TicketStore tickets, Consumer<MemoryLine.Message> watcher) throws IOException {
        MemoryLine.Ends ends = MemoryLine.watchedBy(watcher);
        Thread.ofPlatform().name("leafveil-classroom").daemon().start(() -> serve(ends.server(), served, tickets));
        line = ends.client();
        meter = new MeteredChannel(line, System.nanoTime());
        client = new DelphiClient(meter);
    }

    Duet(Model model, Release release) throws IOException {
        this(new ServedModel(model, release), TicketStore.NONE, _ -> {});
    }

    /** What one whole diagnosis of a blank input costs. Only its times could depend on the input. */
    static Cost costOf(Model model, Backend backend) throws IOException {
        try (var duet = new Duet(model, Release.SCORES)) {
            duet.client.classify(backend, new int[model.plan().input().size()]);
            return duet.cost(backend);
        }
    }

    Cost cost(Backend backend) {
        return meter.takeLedger().cost(client.outline().terms(), backend);
    }

    private static void serve(MemoryLine end, ServedModel served, TicketStore tickets) {
        try {
            var server = new DelphiServer(end, served, tickets);
            while (true) {
                server.serve(Request.receive(end));
            }
        } catch (IOException _) {
            // The client is done.
        } finally {
            end.hangUp();
        }
    }

    @Override
    public void close() {
        line.hangUp();
    }
}
