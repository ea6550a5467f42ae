package leafveil.classroom.session;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.protocol.api.cost.Cost;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.circuits.Backend;
import leafveil.protocol.delphi.client.DelphiClient;
import leafveil.protocol.delphi.client.DelphiCost;
import leafveil.protocol.delphi.server.DelphiServerProtocol;

/** DELPHI's client, with a server of its own. */
public final class InProcessSession implements AutoCloseable {
    public final DelphiClient client;

    private final InProcessServer server;

    public InProcessSession(DelphiServerProtocol served, TicketStore tickets, Consumer<InMemoryChannel.Message> watcher)
            throws IOException {
        server = new InProcessServer(served, tickets, watcher);
        client = new DelphiClient(server.meter);
    }

    public InProcessSession(Model model, OutputPolicy policy) throws IOException {
        this(new DelphiServerProtocol(model, policy), TicketStore.NONE, _ -> {});
    }

    /** What one whole diagnosis of a blank input costs. Only its times could depend on the input. */
    public static Cost costOf(Model model, Backend backend) throws IOException {
        try (var session = new InProcessSession(model, OutputPolicy.SCORES)) {
            session.client.classify(backend, new int[model.plan().input().size()]);
            return session.cost(backend);
        }
    }

    public Cost cost(Backend backend) {
        return new DelphiCost(client.executionPlan().spec(), backend).of(server.meter.takeCosts(), null);
    }

    @Override
    public void close() {
        server.close();
    }
}
