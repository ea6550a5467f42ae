package leafveil.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Endpoint;

/** A server on a free loopback port, for this process alone. Its key and token are never written down. */
public final class EmbeddedServer implements AutoCloseable {
    private final Server server;
    private final Endpoint endpoint;

    public EmbeddedServer(Shelf shelf, TicketStore tickets) throws IOException {
        var identity = TlsIdentity.generate();
        var gate = new OwnerGate(tickets);
        server = Server.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new Server.Parts(identity, shelf, gate, Events.NONE, Optional::empty));
        endpoint = new Endpoint(server.address(), identity.pin(), gate.token());
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
