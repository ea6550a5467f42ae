package leafveil.classroom;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.inference.Served;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;

/** A server on a thread of its own, at the far end of a line in memory. */
final class LocalServer implements AutoCloseable {
    /** The client's end. */
    final MeteredChannel meter;

    private final MemoryLine line;

    LocalServer(Served served, TicketStore tickets, Consumer<MemoryLine.Message> watcher) {
        MemoryLine.Ends ends = MemoryLine.watchedBy(watcher);
        Thread.ofPlatform().name("leafveil-classroom").daemon().start(() -> serve(ends.server(), served, tickets));
        line = ends.client();
        meter = new MeteredChannel(line, System.nanoTime());
    }

    private static void serve(MemoryLine end, Served served, TicketStore tickets) {
        try {
            Served.Party server = served.open(end, tickets);
            while (true) {
                server.serve(Request.receive(end));
            }
        } catch (IOException _) {
            // The client is done.
        } finally {
            end.hangUp();
        }
    }

    @Override
    public void close() {
        line.hangUp();
    }
}
