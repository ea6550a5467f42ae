package leafveil.classroom.session;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import leafveil.protocol.api.ticket.TicketStore;

/** Keeps the server's half of the latest ticket, and never destroys it. No real server may do that. */
public final class ReplayableTicketStore implements TicketStore {
    private volatile byte[] latest = new byte[0];

    @Override
    public void keep(UUID id, byte[] ticket) {
        latest = ticket;
    }

    @Override
    public Optional<byte[]> spend(UUID id) {
        return Optional.of(latest);
    }

    @Override
    public Stock stock() {
        return Stock.unlimited(List.of());
    }

    public byte[] latest() {
        return latest;
    }
}
