package leafveil.server;

import java.security.MessageDigest;
import leafveil.crypto.Prg;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Identity;

/** The embedded server's one account, which has no limits. Its token keeps out the machine's other users. */
final class OwnerGate implements Gate, Gate.Account {
    private final byte[] token = Prg.freshSeed();
    private final TicketStore tickets;

    OwnerGate(TicketStore tickets) {
        this.tickets = tickets;
    }

    byte[] token() {
        return token.clone();
    }

    @Override
    public Account admit(byte[] shown) throws ServerException {
        if (!MessageDigest.isEqual(shown, token)) {
            throw new ServerException(Trouble.WRONG_TOKEN);
        }
        return this;
    }

    @Override
    public String name() {
        return "owner";
    }

    @Override
    public void charge(Request.Kind kind, Identity model) {}

    @Override
    public TicketStore tickets() {
        return tickets;
    }
}
