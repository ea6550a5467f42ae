package leafveil.classroom;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.inference.DelphiClient;
import leafveil.inference.ServedModel;
import leafveil.inference.cost.Cost;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Backend;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;

/** DELPHI's client, with a server of its own. */
final class Duet implements AutoCloseable {
    final DelphiClient client;

    private final LocalServer server;

    Duet(ServedModel served, TicketStore tickets, Consumer<MemoryLine.Message> watcher) throws IOException {
        server = new LocalServer(served, tickets, watcher);
        client = new DelphiClient(server.meter);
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
        return server.meter.takeLedger().cost(client.outline().terms(), backend);
    }

    @Override
    public void close() {
        server.close();
    }
}
