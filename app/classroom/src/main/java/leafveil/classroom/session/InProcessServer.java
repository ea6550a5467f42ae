package leafveil.classroom.session;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.ServerProtocol;
import leafveil.protocol.api.cost.MeteredChannel;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketStore;

/** A server on a thread of its own, behind an {@link InMemoryChannel}. */
public final class InProcessServer implements AutoCloseable {
    /** The client's end. */
    public final MeteredChannel meter;

    private final InMemoryChannel channel;

    public InProcessServer(ServerProtocol served, TicketStore tickets, Consumer<InMemoryChannel.Message> watcher) {
        InMemoryChannel.Ends ends = InMemoryChannel.watchedBy(watcher);
        Thread.ofPlatform().name("leafveil-classroom").daemon().start(() -> serve(ends.server(), served, tickets));
        channel = ends.client();
        meter = new MeteredChannel(channel, System.nanoTime());
    }

    private static void serve(InMemoryChannel end, ServerProtocol served, TicketStore tickets) {
        try {
            ServerProtocol.Handler server = served.open(end, ClientAccount.owner(tickets));
            while (true) {
                try {
                    server.serve(Request.receive(end));
                } catch (ServerException refusal) {
                    Request.refuse(end, refusal.code());
                }
            }
        } catch (IOException _) {
            // The client is done.
        } finally {
            end.hangUp();
        }
    }

    @Override
    public void close() {
        channel.hangUp();
    }
}
