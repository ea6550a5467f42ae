package leafveil.server;

import java.io.IOException;
import java.util.Set;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;
import leafveil.models.plan.Identity;

/** Who may use a server, and how much. A refusal is a {@link ServerException}. */
public interface Gate {
    /** One client's standing. */
    interface Account {
        String name();

        /** Counts a request, before any of its work is done. */
        void charge(Request.Kind kind, Identity model) throws IOException;

        TicketStore tickets();
    }

    Account admit(byte[] token) throws IOException;

    default Set<Account> revokedAmong(Set<Account> accounts) throws IOException {
        return Set.of();
    }
}
