package leafveil.classroom;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import leafveil.inference.ticket.TicketStore;

/** Keeps the server's half of the latest ticket, and never destroys it. No real server may do that. */
final class CarelessStore implements TicketStore {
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

    byte[] latest() {
        return latest;
    }
}
