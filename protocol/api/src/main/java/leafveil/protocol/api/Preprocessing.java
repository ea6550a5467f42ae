package leafveil.protocol.api;

import java.io.IOException;
import leafveil.protocol.api.ticket.TicketStatus;

/** The optional part of a {@link ClientProtocol}: running offline phases ahead, each to be kept as a ticket. */
public interface Preprocessing {
    /** Counts the tickets that the server still accepts, and deletes the others. */
    TicketStatus status() throws IOException;

    /** Makes one ticket, which a later inference spends. */
    void prepare() throws IOException;
}
