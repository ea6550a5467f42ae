package leafveil.server;

import java.io.IOException;
import java.util.Set;
import leafveil.models.spec.ModelMetadata;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketStore;

/** Authenticates clients and enforces their quotas. A refusal is a {@link ServerException}. */
public interface AccessControl {
    /** An authenticated client. */
    interface Account {
        String name();

        /** Counts a request, before any of its work is done. */
        void charge(Request.Kind kind, ModelMetadata model) throws IOException;

        TicketStore tickets();
    }

    Account authenticate(byte[] token) throws IOException;

    default Set<Account> revokedAmong(Set<Account> accounts) throws IOException {
        return Set.of();
    }
}
