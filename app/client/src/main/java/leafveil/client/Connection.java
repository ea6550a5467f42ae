package leafveil.client;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import leafveil.inference.DelphiClient;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Greeting;
import leafveil.inference.wire.SocketChannel;
import leafveil.models.plan.Plan;

/** One TLS connection with the protocol set up on it. */
final class Connection implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);

    /** The fastest suite, and as strong as the rest of the protocol. */
    private static final String CIPHER_SUITE = "TLS_AES_128_GCM_SHA256";

    private final Socket socket = new Socket();
    private final MeteredChannel channel;
    private final DelphiClient delphi;

    Connection(Endpoint server) throws IOException {
        long start = System.nanoTime();
        try {
            channel = new MeteredChannel(new SocketChannel(secure(server)), start);
            Greeting.offer(channel, server.token());
            delphi = new DelphiClient(channel);
            channel.pause();
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private Socket secure(Endpoint server) throws IOException {
        try {
            socket.connect(server.address(), (int) CONNECT_TIMEOUT.toMillis());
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
            throw new IOException("cannot connect to the server at " + server + ": " + e.getMessage(), e);
        }
    }

    Plan plan() {
        return delphi.plan();
    }

    Classifier.Result classify(int[] input) throws IOException {
        int[] scores = delphi.classify(input);
        return new Classifier.Result(scores, channel.takeCost(plan()));
    }

    /** Closes the plain socket, which cannot block and which ends a read on another thread. */
    @Override
    public void close() throws IOException {
        socket.close();
    }
}
