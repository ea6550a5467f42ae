package leafveil.protocol.api;

import java.io.IOException;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.ticket.TicketStore;

/** What a {@link ServerProtocol} needs of the account that it serves. */
public interface ClientAccount {
    TicketStore tickets();

    /** Whether it may make requests that cannot be checked. */
    boolean isTrusted();

    /**
     * Records the result of a check, and returns only if the client may go on. Otherwise it throws a {@link
     * ServerException}. Of checks that run at once, all after the first failure are refused alike.
     */
    void recordCheck(boolean passed) throws IOException;

    /** For a client that has the model anyway. A failed check ends only that request. */
    static ClientAccount owner(TicketStore tickets) {
        return new ClientAccount() {
            @Override
            public TicketStore tickets() {
                return tickets;
            }

            @Override
            public boolean isTrusted() {
                return true;
            }

            @Override
            public void recordCheck(boolean passed) throws ServerException {
                if (!passed) {
                    throw new ServerException(ErrorCode.SUSPENDED);
                }
            }
        };
    }
}
