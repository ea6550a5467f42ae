package leafveil.client;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.wire.BufferedSocket;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Greeting;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.Road;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.SocketChannel;
import leafveil.inference.wire.Trouble;
import org.jspecify.annotations.Nullable;

/** One TLS connection to one model. Closing its socket ends it, from any thread. */
final class Connection {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);
    /** The fastest suite, and as strong as the rest of the protocol. */
    private static final String CIPHER_SUITE = "TLS_AES_128_GCM_SHA256";

    private final List<Listing> listings;
    private final ModelChoice choice;
    private final Conversation conversation;

    Connection(BufferedSocket socket, Route route, String model, @Nullable ModelChoice before) throws IOException {
        Endpoint server = route.server();

        long start = System.nanoTime();
        var channel = new MeteredChannel(new SocketChannel(secure(socket, server), socket), start);
        listings = new Greeting(server.token()).offer(channel);
        choice = before == null ? ModelChoice.of(listings, model) : before.again(listings);
        Greeting.choose(channel, choice.model());
        conversation = switch (Road.receive(channel)) {
            case DELPHI -> new DelphiConversation(channel, route);
            case ENCODER -> new EncoderConversation(channel);
        };
        channel.pause();
    }

    private static Socket secure(Socket socket, Endpoint server) throws IOException {
        try {
            socket.connect(
                    new InetSocketAddress(
                            server.address().getHostString(), server.address().getPort()),
                    (int) CONNECT_TIMEOUT.toMillis());
            socket.setTcpNoDelay(true);
            SSLContext context = SSLContext.getInstance(Endpoint.TLS_VERSION);
            context.init(null, new TrustManager[] {new PinnedTrust(server.pin())}, null);
            var secure = (SSLSocket) context.getSocketFactory()
                    .createSocket(socket, server.address().getHostString(), socket.getPort(), true);
            secure.setEnabledProtocols(new String[] {Endpoint.TLS_VERSION});
            secure.setEnabledCipherSuites(new String[] {CIPHER_SUITE});
            secure.setSoTimeout((int) CONNECT_TIMEOUT.toMillis());
            secure.startHandshake();
            secure.setSoTimeout((int) READ_TIMEOUT.toMillis());
            return secure;
        } catch (IOException | GeneralSecurityException e) {
            String cause = switch (e) {
                case UnknownHostException _ -> "its name cannot be looked up";
                case SocketTimeoutException _ -> "it gave no answer in " + CONNECT_TIMEOUT.toSeconds() + " s";
                default -> (e.getCause() instanceof CertificateException wrongKey ? wrongKey : e).getMessage();
            };
            throw new ServerException(
                    e.getCause() instanceof CertificateException
                            ? Trouble.WRONG_KEY
                            : e instanceof SocketTimeoutException ? Trouble.SILENT : Trouble.UNREACHABLE,
                    "cannot connect to the server at " + server + ": " + cause,
                    e);
        }
    }

    List<Listing> listings() {
        return listings;
    }

    ModelChoice choice() {
        return choice;
    }

    Conversation conversation() {
        return conversation;
    }
}
