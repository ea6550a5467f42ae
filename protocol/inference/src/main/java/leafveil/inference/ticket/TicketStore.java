package leafveil.inference.ticket;

import java.io.IOException;
import java.util.Optional;
import java.util.UUID;

/** Where a server keeps its halves of tickets. */
public interface TicketStore {
    /** Keeps none, so that every ticket is refused. */
    TicketStore NONE = new TicketStore() {
        @Override
        public void keep(UUID id, byte[] ticket) {}

        @Override
        public Optional<byte[]> spend(UUID id) {
            return Optional.empty();
        }
    };

    void keep(UUID id, byte[] ticket) throws IOException;

    /** Gives a ticket to one caller at most, and only once it is durably gone. */
    Optional<byte[]> spend(UUID id) throws IOException;
}
