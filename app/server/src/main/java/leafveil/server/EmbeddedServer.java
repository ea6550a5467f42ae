package leafveil.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import leafveil.protocol.api.session.Endpoint;
import leafveil.protocol.api.ticket.TicketStore;

/** A server on a free loopback port, for this process alone. Its key and token are never written down. */
public final class EmbeddedServer implements AutoCloseable {
    private final Server server;
    private final Endpoint endpoint;

    public EmbeddedServer(ModelRegistry registry, TicketStore tickets) throws IOException {
        var tlsIdentity = TlsIdentity.generate();
        var access = new OwnerAccess(tickets);
        server = Server.start(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new Server.Parts(tlsIdentity, registry, access, ServerEvents.NONE, Optional::empty));
        endpoint = new Endpoint(server.address(), tlsIdentity.pin(), access.token());
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
