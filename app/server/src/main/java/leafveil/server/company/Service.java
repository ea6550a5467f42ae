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
    private static final Duration DATABASE_PATIENCE = Duration.ofSeconds(5);

    /** One account's tickets take at most this part of what is free. */
    private static final int FREE_SPACE_PARTS = 4;

    private static final long LEAST_FREE_BYTES = 1 << 20;

    /**
     * How to run.
     *
     * @param release the policy of the models that the policies file does not name
     * @param ticketSpace the bytes that one account's tickets may take
     * @param newKey whether to accept a key that the invites so far do not name
     */
    public record Options(
            InetSocketAddress address,
            int metricsPort,
            List<String> models,
            Release release,
            long ticketSpace,
            boolean newKey) {}

    private interface Chore {
        void run() throws IOException;
    }

    private final Log log;
    private final FolderShelf shelf;
    private final Monitor monitor;
    private final Server server;
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(
            3, Thread.ofPlatform().name("leafveil-chores").daemon().factory());
    private volatile String databaseFault = "";
    private volatile long lastTidied = System.nanoTime();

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
                () -> Math.min(options.ticketSpace, data.freeBytes() / FREE_SPACE_PARTS),
                () -> log.warning("tickets-dropped", "cause", "the data was restored from a backup"));
        data.keepReserve();
        monitor = new Monitor(log);
        server = Server.start(
                options.address,
                new Server.Parts(
                        identity,
                        shelf,
                        new SqlGate(new Accounts(sql, clock), tickets, monitor),
                        monitor,
                        this::fault));
        try {
            monitor.watch(server, options.metricsPort);
        } catch (IOException e) {
            server.close();
            throw e;
        }
        repeat(() -> shelf.update().forEach(monitor::failed));
        repeat(() -> tidy(data, tickets));
        repeat(server::closeRevoked);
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

    private Optional<String> fault() {
        if (!databaseFault.isEmpty()) {
            return Optional.of(databaseFault);
        }
        if (System.nanoTime() - lastTidied > DATABASE_PATIENCE.toNanos()) {
            return Optional.of("the database does not answer");
        }
        return listings().isEmpty() ? Optional.of("there is no model to serve") : Optional.empty();
    }

    private void tidy(DataFolder data, Tickets tickets) throws IOException {
        try {
            tickets.tidy();
            databaseFault = data.freeBytes() < LEAST_FREE_BYTES ? "the disk is full" : "";
            lastTidied = System.nanoTime();
        } catch (IOException e) {
            databaseFault = "the database does not answer, or cannot be written to";
            throw e;
        }
        data.keepReserve();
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
