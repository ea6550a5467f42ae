package leafveil.server;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import leafveil.inference.Served;
import leafveil.inference.wire.BufferedSocket;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Greeting;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.Probe;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.SocketChannel;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Identity;
import org.jspecify.annotations.Nullable;

/** One connection: the greeting, and then one request after another. */
final class Session {
    private static final Duration GREETING_PATIENCE = Duration.ofSeconds(10);
    private static final Duration CHANCE_TO_BEGIN = Duration.ofMillis(500);
    private static final Duration CHANCE_ONCE_ANSWERED = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Its TLS buffers, the client's public key and the streams of its transfers. */
    static final int CONNECTION_BYTES = 768 << 10;

    private enum Phase {
        STRANGER,
        IDLE,
        WORKING,
        CLOSED
    }

    private final long startNanos = System.nanoTime();
    private final BufferedSocket socket;
    private final Server server;
    private final Server.Parts parts;
    private final Deadline deadline = new Deadline(GREETING_PATIENCE);
    private final AtomicReference<Phase> phase = new AtomicReference<>(Phase.STRANGER);
    private volatile Gate.@Nullable Account admitted;
    private String client = "";
    private boolean inRequest;
    private Admission.@Nullable Loan keys;

    Session(BufferedSocket socket, Server server, Server.Parts parts) {
        this.socket = socket;
        this.server = server;
        this.parts = parts;
    }

    void run() {
        try (socket) {
            if (!HealthCheck.answers(socket, () -> server.fault().isEmpty())) {
                greet(deadline.on(new SocketChannel(parts.identity().secure(socket), socket)));
            }
        } catch (IOException e) {
            // A client that is done just hangs up.
            if (inRequest || client.isEmpty()) {
                parts.events()
                        .dropped(client, deadline.hasPassed() ? new IOException("the client was too slow", e) : e);
            }
        }
    }

    Optional<Gate.Account> account() {
        return Optional.ofNullable(admitted);
    }

    boolean isStranger() {
        return phase.get() == Phase.STRANGER;
    }

    /** Whether it has had a fair chance to show a token. An honest client's first message comes at once, and is answered. */
    boolean mayMakeWay() {
        Duration chance = socket.hasSent() ? CHANCE_ONCE_ANSWERED : CHANCE_TO_BEGIN;
        return isStranger() && System.nanoTime() - startNanos > chance.toNanos();
    }

    boolean isOverdue() {
        return deadline.hasPassed();
    }

    void closeIfIdle() {
        if (phase.getAndUpdate(now -> now == Phase.WORKING ? now : Phase.CLOSED) != Phase.WORKING) {
            close();
        }
    }

    /** Closes the plain socket, which cannot block, and which ends any read or write. */
    void close() {
        phase.set(Phase.CLOSED);
        try {
            socket.close();
        } catch (IOException e) {
            parts.events().failed(e);
        }
    }

    private void greet(Channel channel) throws IOException {
        Greeting greeting = Greeting.receive(channel);
        Gate.Account account;
        Admission.Loan loan;
        try {
            account = parts.gate().admit(greeting.token());
            client = account.name();
            admitted = account;
            loan = server.connections.borrow(client, CONNECTION_BYTES);
        } catch (ServerException refusal) {
            parts.events().refused(client, refusal.trouble());
            Greeting.refuse(channel, refusal.trouble());
            return;
        }
        try (loan) {
            deadline.begin(PATIENCE);
            phase.compareAndSet(Phase.STRANGER, Phase.IDLE);
            List<Listing> listings = parts.shelf().listings();
            Greeting.welcome(channel, listings);
            serve(channel, account, Greeting.receiveChoice(channel, listings).name());
        } finally {
            if (keys != null) {
                keys.close();
            }
        }
    }

    private void serve(Channel channel, Gate.Account account, String name) throws IOException {
        Served model = parts.shelf().open(name);
        model.road().announce(channel);
        Served.Party party = model.open(channel, account.tickets());
        var probe = new Probe(channel);
        long lastServed = System.nanoTime();
        while (true) {
            // Only a request that was counted keeps a connection open.
            deadline.begin(PATIENCE.minusNanos(System.nanoTime() - lastServed));
            Request request = Request.receive(channel);
            try {
                switch (request.kind()) {
                    case PING -> probe.answerPing();
                    case PROBE -> {
                        server.probes.take(client);
                        probe.answerProbe();
                    }
                    case CENSUS -> {
                        server.censuses.take(client);
                        requireCurrent(name, model);
                        party.serve(request);
                    }
                    case DIAGNOSE, STREAM, PREPARE, SPEND -> {
                        if (!phase.compareAndSet(Phase.IDLE, Phase.WORKING)) {
                            return;
                        }
                        serveCounted(request, account, model, party);
                        lastServed = System.nanoTime();
                    }
                }
            } catch (ServerException refusal) {
                parts.events().refused(client, refusal.trouble());
                Request.refuse(channel, refusal.trouble());
                if (!refusal.trouble().passes()) {
                    return;
                }
            }
            inRequest = false;
            phase.compareAndSet(Phase.WORKING, Phase.IDLE);
        }
    }

    private void serveCounted(Request request, Gate.Account account, Served model, Served.Party party)
            throws IOException {
        Identity identity = model.profile().identity();
        inRequest = true;
        deadline.begin(PATIENCE);
        try (Admission.Loan _ = server.requests.borrow(client, model.workingBytes(request))) {
            requireCurrent(identity.name(), model);
            if (keys == null && model.keptBytes(request) > 0) {
                keys = server.connections.borrow(client, model.keptBytes(request));
            }
            account.charge(request.kind(), identity);
            server.probes.earn(client);
            server.censuses.earn(client);
            long start = System.nanoTime();
            party.serve(request);
            parts.events().served(client, identity.name(), request.kind(), Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private void requireCurrent(String name, Served model) throws ServerException {
        if (!server.isListening() || !parts.shelf().isCurrent(name, model)) {
            throw new ServerException(Trouble.RECONNECT);
        }
    }
}
