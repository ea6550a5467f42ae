package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.io.IOException;
import leafveil.common.Home;
import leafveil.models.spec.OutputPolicy;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import leafveil.server.EmbeddedServer;
import leafveil.server.ZooRegistry;
import org.jspecify.annotations.Nullable;

/** The server in use. Any thread may use it. */
public sealed interface Host {
    /** The embedded server starts at the first call. */
    PrivateClassifier open(String model, boolean withTickets) throws IOException;

    default void close() throws IOException {}

    /** A company's server. */
    record Invited(Home home, Route route) implements Host {
        @Override
        public PrivateClassifier open(String model, boolean withTickets) {
            return new PrivateClassifier(
                    route, model, withTickets ? TicketStock.of(home.tickets(), route.server()) : null);
        }
    }

    /** The same server as a company's, on this computer, with the shipped models. */
    final class Embedded implements Host {
        private final Home home;
        private final ZooRegistry registry;
        private final BackendChoice backend;
        private @Nullable EmbeddedServer server;
        private boolean closed;

        Embedded(Home home, OutputPolicy policy, BackendChoice backend) {
            this.backend = backend;
            this.home = home;
            registry = new ZooRegistry(policy);
        }

        public ZooRegistry registry() {
            return registry;
        }

        @Override
        public synchronized PrivateClassifier open(String model, boolean withTickets) throws IOException {
            if (closed) {
                throw new IOException(text("server.changed"));
            }
            if (server == null) {
                server = new EmbeddedServer(registry, home.serverTickets());
            }
            return new PrivateClassifier(
                    Route.embedded(server.endpoint(), backend),
                    model,
                    withTickets ? TicketStock.embedded(home.tickets()) : null);
        }

        @Override
        public synchronized void close() throws IOException {
            closed = true;
            if (server != null) {
                server.close();
            }
        }
    }
}
