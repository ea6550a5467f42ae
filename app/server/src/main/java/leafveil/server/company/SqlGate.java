package leafveil.server.company;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Identity;
import leafveil.server.Events;
import leafveil.server.Gate;

/** Lets in the holders of invites. While the database fails, nobody is served, and clients hear that the server is busy. */
record SqlGate(Accounts accounts, Tickets tickets, Events events) implements Gate {
    private interface Call<T> {
        T run() throws IOException;
    }

    /** A name can get a new token after it is revoked, so the token is what a connection holds. */
    private static final class Holder implements Account, TicketStore {
        private final SqlGate gate;
        private final String name;
        private final byte[] token;

        Holder(SqlGate gate, String name, byte[] token) {
            this.gate = gate;
            this.name = name;
            this.token = token;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public void charge(Request.Kind kind, Identity model) throws IOException {
            gate.orBusy(() -> {
                gate.accounts.charge(token, kind, model);
                return name;
            });
        }

        @Override
        public TicketStore tickets() {
            return this;
        }

        @Override
        public void keep(UUID id, byte[] ticket) throws IOException {
            gate.tickets.keep(name, id, ticket);
        }

        @Override
        public Optional<byte[]> spend(UUID id) throws IOException {
            return gate.orBusy(() -> gate.tickets.spend(name, id));
        }

        @Override
        public Stock stock() throws IOException {
            return gate.orBusy(() -> new Stock(
                    gate.tickets.idsOf(name), gate.accounts.standingOf(token).leftToday(), gate.tickets.spaceBytes()));
        }
    }

    @Override
    public Account admit(byte[] token) throws IOException {
        return new Holder(this, orBusy(() -> accounts.standingOf(token).name()), token);
    }

    @Override
    public Set<Account> revokedAmong(Set<Account> admitted) throws IOException {
        return accounts.revokedAmong(admitted, account -> ((Holder) account).token);
    }

    private <T> T orBusy(Call<T> call) throws ServerException {
        try {
            return call.run();
        } catch (ServerException refusal) {
            throw refusal;
        } catch (IOException failure) {
            events.failed(failure);
            throw new ServerException(Trouble.BUSY);
        }
    }
}
