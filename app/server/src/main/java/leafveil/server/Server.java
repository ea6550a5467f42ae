package leafveil.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLSocket;
import leafveil.crypto.Prg;
import leafveil.inference.DelphiServer;
import leafveil.inference.ServedModel;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Greeting;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.SocketChannel;
import leafveil.inference.wire.Trouble;

/** Serves models over TLS 1.3 on a loopback port, to clients that hold its {@link #endpoint}. */
public final class Server implements AutoCloseable {
    private static final Duration GREETING_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration READ_TIMEOUT = Duration.ofMinutes(2);
    private static final int BACKLOG = 64;

    private final Shelf shelf;
    private final TicketStore tickets;
    private final ServerIdentity identity = new ServerIdentity();
    /** Keeps other users of this machine from querying the model. */
    private final byte[] token = Prg.freshSeed();

    private final ServerSocket listener;
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();

    private Server(Shelf shelf, TicketStore tickets) throws IOException {
        this.shelf = shelf;
        this.tickets = tickets;
        listener = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
    }

    /** Starts on a free port. */
    public static Server start(Shelf shelf, TicketStore tickets) throws IOException {
        var server = new Server(shelf, tickets);
        Thread.ofPlatform().name("leafveil-listener").daemon().start(server::listen);
        return server;
    }

    public Endpoint endpoint() {
        return new Endpoint(
                new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort()), identity.pin(), token);
    }

    private void listen() {
        try (listener) {
            while (true) {
                Socket socket = listener.accept();
                connections.add(socket);
                Thread.ofPlatform()
                        .name("leafveil-connection")
                        .daemon()
                        .uncaughtExceptionHandler((_, failure) ->
                                System.err.println("leafveil: the server dropped a connection: " + failure))
                        .start(() -> serve(socket));
            }
        } catch (IOException _) {
            // Closing the listener ends the loop.
        }
    }

    private void serve(Socket socket) {
        try (socket;
                var secure = (SSLSocket) identity.context().getSocketFactory().createSocket(socket, null, true)) {
            secure.setEnabledProtocols(new String[] {Endpoint.TLS_VERSION});
            secure.setSoTimeout((int) GREETING_TIMEOUT.toMillis());
            var channel = new SocketChannel(secure);
            ServedModel model = greet(channel);
            secure.setSoTimeout((int) READ_TIMEOUT.toMillis());
            var delphi = new DelphiServer(channel, model, tickets);
            while (!listener.isClosed()) {
                delphi.serve(Request.receive(channel));
            }
        } catch (IOException _) {
            // Every connection ends here: the client left, fell silent or broke the protocol. Others go on.
        } finally {
            connections.remove(socket);
        }
    }

    private ServedModel greet(Channel channel) throws IOException {
        Greeting greeting = Greeting.receive(channel);
        if (!MessageDigest.isEqual(greeting.token(), token)) {
            Greeting.refuse(channel, Trouble.WRONG_TOKEN);
            throw new ServerException(Trouble.WRONG_TOKEN);
        }
        List<Listing> listings = shelf.listings();
        Greeting.welcome(channel, listings);
        return shelf.open(Listing.find(listings, greeting.model())
                .orElseThrow(() -> new ServerException(Trouble.NO_SUCH_MODEL))
                .name());
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : connections) {
            socket.close();
        }
    }
}
