package leafveil.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import leafveil.inference.DelphiClient;
import leafveil.inference.Outline;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.Ledger;
import leafveil.inference.cost.MeteredChannel;
import leafveil.inference.ticket.ClientTicket;
import leafveil.inference.ticket.TicketFolder;
import leafveil.inference.wire.Backend;
import leafveil.inference.wire.BufferedSocket;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Greeting;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.SocketChannel;
import leafveil.inference.wire.Step;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Terms;
import org.jspecify.annotations.Nullable;

/** One TLS connection to one model. Closing its socket ends it, from any thread. */
final class Connection {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(30);
    /** The fastest suite, and as strong as the rest of the protocol. */
    private static final String CIPHER_SUITE = "TLS_AES_128_GCM_SHA256";

    private record Stored(Ledger offline, ClientTicket ticket) {}

    private final MeteredChannel channel;
    private final List<Listing> listings;
    private final DelphiClient delphi;
    private final BackendChoice choice;
    private final BackendPicker picker;

    Connection(BufferedSocket socket, Route route, String model) throws IOException {
        Endpoint server = route.server();
        choice = route.choice();
        long start = System.nanoTime();
        channel = new MeteredChannel(new SocketChannel(secure(socket, server), socket), start);
        listings = new Greeting(server.token(), model).offer(channel);
        delphi = new DelphiClient(channel);
        picker = new BackendPicker(channel, delphi.outline(), route);
        channel.pause();
    }

    private static Socket secure(Socket socket, Endpoint server) throws IOException {
        try {
            socket.connect(
                    new InetSocketAddress(
                            server.address().getHostString(), server.address().getPort()),
                    (int) CONNECT_TIMEOUT.toMillis());
            socket.setTcpNoDelay(true);
            SSLContext context = SSLContext.getInstance(Endpoint.TLS_VERSION);
            context.init(null, new TrustManager[] {new PinnedTrust(server.pin())}, null);
            var secure = (SSLSocket) context.getSocketFactory()
                    .createSocket(socket, server.address().getHostString(), socket.getPort(), true);
            secure.setEnabledProtocols(new String[] {Endpoint.TLS_VERSION});
            secure.setEnabledCipherSuites(new String[] {CIPHER_SUITE});
            secure.setSoTimeout((int) CONNECT_TIMEOUT.toMillis());
            secure.startHandshake();
            secure.setSoTimeout((int) READ_TIMEOUT.toMillis());
            return secure;
        } catch (IOException | GeneralSecurityException e) {
            String cause = switch (e) {
                case UnknownHostException _ -> "its name cannot be looked up";
                case SocketTimeoutException _ -> "it gave no answer in " + CONNECT_TIMEOUT.toSeconds() + " s";
                default -> (e.getCause() instanceof CertificateException wrongKey ? wrongKey : e).getMessage();
            };
            throw new ServerException(
                    e.getCause() instanceof CertificateException
                            ? Trouble.WRONG_KEY
                            : e instanceof SocketTimeoutException ? Trouble.SILENT : Trouble.UNREACHABLE,
                    "cannot connect to the server at " + server + ": " + cause,
                    e);
        }
    }

    Terms terms() {
        return delphi.outline().terms();
    }

    List<Listing> listings() {
        return listings;
    }

    /** For the tickets that {@link #prepare} would make, with none counted as ready. */
    Supply supply() throws IOException {
        Backend backend = picker.forTicket();
        Outline outline = delphi.outline();
        return new Supply(
                !delphi.streams(backend), 0, outline.schedule(backend).ticketBytes(), outline.offlineBytes(backend));
    }

    Classifier.Result classify(int[] input, @Nullable TicketStock stock, @Nullable Consumer<Cost> watcher)
            throws IOException {
        try {
            for (Backend backend : choice.allowed()) {
                Optional<Answer> answer = stock == null
                        ? Optional.empty()
                        : spendOneOf(stock.folderFor(terms(), backend), backend, input, watcher);
                if (answer.isPresent()) {
                    return resultOf(answer.get(), backend);
                }
            }
            Backend backend = picker.forDiagnosis();
            watch(backend, watcher);
            return resultOf(delphi.classify(backend, input), backend);
        } finally {
            channel.afterEachStep(() -> {});
            channel.pause();
            channel.ledger().setPrepared(null);
        }
    }

    void prepare(TicketStock stock) throws IOException {
        Backend backend = picker.forTicket();
        UUID id = UUID.randomUUID();
        ClientTicket ticket = delphi.prepare(backend, id);
        put(stock.folderFor(terms(), backend), id, new Stored(channel.takeLedger(), ticket));
    }

    private Classifier.Result resultOf(Answer answer, Backend backend) {
        return new Classifier.Result(terms(), answer, channel.takeLedger().cost(terms(), backend));
    }

    private void watch(Backend backend, @Nullable Consumer<Cost> watcher) {
        if (watcher != null) {
            channel.afterEachStep(() -> watcher.accept(channel.ledger().cost(terms(), backend)));
        }
    }

    private void put(TicketFolder tickets, UUID id, Stored stored) {
        try {
            tickets.put(id, out -> {
                stored.offline.writeOffline(terms(), stored.ticket.backend(), out);
                stored.ticket.moveTo(out);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Empty once no ticket is left that is whole, and that the server still knows. */
    private Optional<Answer> spendOneOf(
            TicketFolder tickets, Backend backend, int[] input, @Nullable Consumer<Cost> watcher) throws IOException {
        channel.begin(Step.REQUEST, 0);
        List<UUID> ids = idsIn(tickets);
        if (ids.isEmpty() || delphi.streams(backend)) {
            return Optional.empty();
        }
        watch(backend, watcher);
        for (UUID id : ids) {
            Optional<Stored> stored = take(tickets, backend, id);
            try {
                if (stored.isPresent()) {
                    channel.ledger().setPrepared(stored.get().offline);
                    return Optional.of(delphi.spend(id, stored.get().ticket, input));
                }
            } catch (ServerException e) {
                if (e.trouble() != Trouble.STALE_TICKET) {
                    // The server has not looked at it, so it is as good as it was.
                    put(tickets, id, stored.orElseThrow());
                    throw e;
                }
            }
        }
        channel.ledger().setPrepared(null);
        return Optional.empty();
    }

    /** Tickets only save time, so a diagnosis goes on without those that cannot be listed, read or deleted. */
    private static List<UUID> idsIn(TicketFolder tickets) {
        try {
            return tickets.ids();
        } catch (IOException _) {
            return List.of();
        }
    }

    private Optional<Stored> take(TicketFolder tickets, Backend backend, UUID id) {
        try {
            return tickets.take(id, in -> new Stored(Ledger.readOffline(terms(), in), delphi.readTicket(backend, in)));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
