package leafveil.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Connections that say nothing, or a byte a second of a TLS record. Each comes back when it is dropped. */
final class SlowClients implements AutoCloseable {
    private static final byte[] RECORD = Arrays.copyOf(new byte[] {22, 3, 3, 15, 0}, 3000);

    private final AtomicInteger dropped = new AtomicInteger();
    private final List<Thread> threads;

    SlowClients(int port, int count) {
        threads = IntStream.range(0, count)
                .mapToObj(index -> Thread.startVirtualThread(() -> pester(port, index % 2 == 0)))
                .toList();
    }

    int dropped() {
        return dropped.get();
    }

    private void pester(int port, boolean silent) {
        try {
            while (true) {
                try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    for (int next = 0; next < (silent ? 0 : RECORD.length); next++) {
                        socket.getOutputStream().write(RECORD[next]);
                        Thread.sleep(1000);
                    }
                    socket.getInputStream().readAllBytes();
                } catch (IOException _) {
                    // Dropped as well.
                }
                dropped.incrementAndGet();
                Thread.sleep(200);
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
