package leafveil.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import leafveil.protocol.api.session.Endpoint;

/** Passes a loopback port on to a server, and can hold the traffic at a chosen byte. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final Endpoint server;
    private final AtomicLong allowance = new AtomicLong(Long.MAX_VALUE);
    private final Semaphore held = new Semaphore(0);
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    private volatile Integer port;

    Relay(Endpoint server) throws IOException {
        this.server = server;
        port = server.address().getPort();
        Thread.ofPlatform().daemon().start(this::listen);
    }

    Endpoint endpoint() {
        return new Endpoint(
                new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort()),
                server.pin(),
                server.token());
    }

    /** Lets this many more bytes through, in both directions together. */
    void allow(long bytes) {
        held.drainPermits();
        allowance.set(bytes);
    }

    /** Where new connections go. With null, they are closed at once. */
    void leadTo(Integer newPort) {
        port = newPort;
    }

    void awaitHeld() throws InterruptedException {
        held.acquire();
    }

    void cutConnections() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void listen() {
        try {
            while (true) {
                Socket near = listener.accept();
                if (port == null) {
                    near.close();
                    continue;
                }
                var far = new Socket(InetAddress.getLoopbackAddress(), port);
                sockets.addAll(List.of(near, far));
                Thread.ofPlatform().daemon().start(() -> copy(near, far));
                Thread.ofPlatform().daemon().start(() -> copy(far, near));
            }
        } catch (IOException _) {
            // Closed.
        }
    }

    private void copy(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 14];
        try {
            to.setTcpNoDelay(true);
            for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
                if (allowance.addAndGet(-count) < 0) {
                    held.release();
                    return;
                }
                to.getOutputStream().write(buffer, 0, count);
            }
            to.close();
        } catch (IOException _) {
            // Either end has gone.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cutConnections();
    }
}
