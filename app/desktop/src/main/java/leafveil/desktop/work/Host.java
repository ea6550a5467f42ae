package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.io.IOException;
import leafveil.client.BackendChoice;
import leafveil.client.Home;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.client.TicketStock;
import leafveil.models.plan.Release;
import leafveil.server.EmbeddedServer;
import leafveil.server.ZooShelf;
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
            return new PrivateClassifier(route, model, withTickets ? TicketStock.of(home, route.server()) : null);
        }
    }

    /** The same server as a company's, on this computer, with the shipped models. */
    final class Embedded implements Host {
        private final Home home;
        private final ZooShelf shelf;
        private final BackendChoice backend;
        private @Nullable EmbeddedServer server;
        private boolean closed;

        Embedded(Home home, Release release, BackendChoice backend) {
            this.backend = backend;
            this.home = home;
            shelf = new ZooShelf(release);
        }

        public ZooShelf shelf() {
            return shelf;
        }

        @Override
        public synchronized PrivateClassifier open(String model, boolean withTickets) throws IOException {
            if (closed) {
                throw new IOException(text("server.changed"));
            }
            if (server == null) {
                server = new EmbeddedServer(shelf, home.serverTickets());
            }
            return new PrivateClassifier(
                    Route.embedded(server.endpoint(), backend), model, withTickets ? TicketStock.embedded(home) : null);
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
