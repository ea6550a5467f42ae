package leafveil.server.company;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Release;
import leafveil.server.Server;
import leafveil.server.TlsIdentity;

/** A company's server, put together and running. */
public final class Service implements AutoCloseable {
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(60);
    private static final Duration CHORE_PERIOD = Duration.ofSeconds(1);

    /**
     * How to run.
     *
     * @param release the policy of the models that the policies file does not name
     * @param newKey whether to accept a key that the invites so far do not name
     */
    public record Options(
            InetSocketAddress address, int metricsPort, List<String> models, Release release, boolean newKey) {}

    private interface Chore {
        void run() throws IOException;
    }

    private final Log log;
    private final FolderShelf shelf;
    private final Monitor monitor;
    private final Server server;
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(
            2, Thread.ofPlatform().name("leafveil-chores").daemon().factory());
    private volatile boolean databaseAnswers = true;

    public Service(DataFolder data, Sql sql, Options options, Log log) throws IOException {
        this.log = log;
        TlsIdentity identity = data.identity(sql, options.newKey);
        shelf = new FolderShelf(data, options.models, options.release, log);
        var clock = InstantSource.system();
        var tickets = new Tickets(
                sql,
                new Seal(identity.key()),
                new Witness(data.witness()),
                clock,
                () -> log.warning("tickets-dropped", "cause", "the data was restored from a backup"));
        monitor = new Monitor(log);
        server = Server.start(
                options.address,
                new Server.Parts(identity, shelf, new SqlGate(new Accounts(sql, clock), tickets, monitor), monitor));
        try {
            monitor.watch(server, options.metricsPort, this::ailment);
        } catch (IOException e) {
            server.close();
            throw e;
        }
        repeat(() -> shelf.update().forEach(monitor::failed));
        repeat(() -> tidy(tickets));
        log.info("started", "port", server.address().getPort(), "metricsPort", monitor.port());
    }

    public InetSocketAddress address() {
        return server.address();
    }

    public int metricsPort() {
        return monitor.port();
    }

    public List<Listing> listings() {
        return shelf.listings();
    }

    /** Stops listening, and waits up to a minute for the requests under way. */
    @Override
    public void close() throws IOException {
        log.info("stopping");
        int cut = server.drain(STOP_PATIENCE);
        chores.close();
        monitor.close();
        log.info("stopped", "cutShort", cut);
    }

    private Optional<String> ailment() {
        if (!server.isListening()) {
            return Optional.of("stopping");
        }
        if (!databaseAnswers) {
            return Optional.of("the database does not answer");
        }
        return listings().isEmpty() ? Optional.of("there is no model to serve") : Optional.empty();
    }

    private void tidy(Tickets tickets) throws IOException {
        try {
            tickets.tidy();
            databaseAnswers = true;
        } catch (IOException e) {
            databaseAnswers = false;
            throw e;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each run reports its own failure.
    private void repeat(Chore chore) {
        chores.scheduleWithFixedDelay(
                () -> {
                    try {
                        chore.run();
                    } catch (IOException | RuntimeException | OutOfMemoryError e) {
                        monitor.failed(e);
                    }
                },
                CHORE_PERIOD.toMillis(),
                CHORE_PERIOD.toMillis(),
                TimeUnit.MILLISECONDS);
    }
}
