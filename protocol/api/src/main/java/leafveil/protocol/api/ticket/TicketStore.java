package leafveil.protocol.api.ticket;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Where a server keeps its halves of tickets. */
public interface TicketStore {
    /**
     * An account's tickets, and its limits.
     *
     * @param spaceBytes what its tickets may take in all. Past that, the oldest are evicted
     */
    record Stock(Set<UUID> ids, int leftToday, long spaceBytes) {
        public static Stock unlimited(Collection<UUID> ids) {
            return new Stock(Set.copyOf(ids), Integer.MAX_VALUE, Long.MAX_VALUE);
        }
    }

    /** Keeps none, so that every ticket is refused. */
    TicketStore NONE = new TicketStore() {
        @Override
        public void keep(UUID id, byte[] ticket) {}

        @Override
        public Optional<byte[]> spend(UUID id) {
            return Optional.empty();
        }

        @Override
        public Stock stock() {
            return Stock.unlimited(List.of());
        }
    };

    void keep(UUID id, byte[] ticket) throws IOException;

    /** Gives a ticket to one caller at most, and only once it is durably gone. */
    Optional<byte[]> spend(UUID id) throws IOException;

    Stock stock() throws IOException;
}
