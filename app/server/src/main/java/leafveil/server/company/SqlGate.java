package leafveil.server.company;

import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.server.Events;
import leafveil.server.Gate;

/** Lets in the holders of invites. While the database fails, nobody is served, and clients hear that the server is busy. */
record SqlGate(Accounts accounts, Tickets tickets, Events events) implements Gate {
    private interface Call<T> {
        T run() throws IOException;
    }

    @Override
    public Account admit(byte[] token) throws IOException {
        String name = orBusy(() -> accounts.nameOf(token));
        return new Account() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public void charge(Request.Kind kind, String model) throws IOException {
                orBusy(() -> {
                    accounts.charge(token, kind, model);
                    return name;
                });
            }

            @Override
            public TicketStore tickets() {
                return ticketsOf(name);
            }
        };
    }

    private TicketStore ticketsOf(String account) {
        return new TicketStore() {
            @Override
            public void keep(UUID id, byte[] ticket) throws IOException {
                tickets.keep(account, id, ticket);
            }

            @Override
            public Optional<byte[]> spend(UUID id) throws IOException {
                return orBusy(() -> tickets.spend(account, id));
            }
        };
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
