package leafveil.server;

import java.io.IOException;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;

/** Who may use a server, and how much. A refusal is a {@link ServerException}. */
public interface Gate {
    /** One client's standing. */
    interface Account {
        String name();

        /** Counts a request, before any of its work is done. */
        void charge(Request.Kind kind, String model) throws IOException;

        TicketStore tickets();
    }

    Account admit(byte[] token) throws IOException;
}
