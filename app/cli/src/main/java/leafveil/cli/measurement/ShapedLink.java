package leafveil.cli.measurement;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import leafveil.protocol.api.session.Endpoint;

/** A loopback proxy that emulates a link's bandwidth and latency on real traffic, without packet loss. */
final class ShapedLink implements AutoCloseable {
    private static final int CHUNK_BYTES = 16 << 10;

    /** The end of the stream has no bytes. */
    private record Chunk(ByteBuffer bytes, long arrivalNanos) {}

    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("leafveil-link").daemon().factory());
    private final AtomicLong carried = new AtomicLong();
    private final Endpoint server;
    private final LinkSpeed speed;

    ShapedLink(Endpoint server, LinkSpeed speed) throws IOException {
        this.server = server;
        this.speed = speed;
        threads.execute(this::listen);
    }

    Endpoint endpoint() {
        return new Endpoint(
                new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort()),
                server.pin(),
                server.token());
    }

    /** The bytes of both directions, with TLS. */
    long carriedBytes() {
        return carried.get();
    }

    private void listen() {
        try {
            while (true) {
                Socket near = listener.accept();
                var far = new Socket(
                        server.address().getAddress(), server.address().getPort());
                carry(near, far);
                carry(far, near);
            }
        } catch (IOException _) {
            // Closing the listener ends the loop.
        }
    }

    private void carry(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        var inFlight = new LinkedBlockingQueue<Chunk>();
        threads.execute(() -> send(from, inFlight));
        threads.execute(() -> deliver(inFlight, to));
    }

    /** Bytes leave one after another at the link's rate, so a sender is held up as it would be. */
    private void send(Socket from, Queue<Chunk> inFlight) {
        long free = System.nanoTime();
        try {
            for (byte[] bytes = new byte[CHUNK_BYTES]; ; bytes = new byte[CHUNK_BYTES]) {
                boolean backlog = from.getInputStream().available() > 0;
                int count = from.getInputStream().read(bytes);
                if (count < 0) {
                    break;
                }
                // With bytes already waiting, a late wake-up must not count as an idle link.
                free = (backlog ? free : Math.max(free, System.nanoTime())) + speed.nanosToSend(count);
                inFlight.add(new Chunk(ByteBuffer.wrap(bytes, 0, count), free + speed.nanosOneWay()));
                carried.addAndGet(count);
                sleepUntil(free);
            }
        } catch (IOException _) {
            // As at the end of the stream.
        }
        inFlight.add(new Chunk(ByteBuffer.allocate(0), free));
    }

    private static void deliver(BlockingQueue<Chunk> inFlight, Socket to) {
        try (to) {
            var out = Channels.newChannel(to.getOutputStream());
            for (Chunk chunk = inFlight.take(); chunk.bytes.hasRemaining(); chunk = inFlight.take()) {
                sleepUntil(chunk.arrivalNanos);
                out.write(chunk.bytes);
            }
        } catch (IOException | InterruptedException _) {
            // The connection is over.
        }
    }

    private static void sleepUntil(long nanos) {
        for (long left;
                (left = nanos - System.nanoTime()) > 0
                        && !Thread.currentThread().isInterrupted(); ) {
            LockSupport.parkNanos(left);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
