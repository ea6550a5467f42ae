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
import leafveil.models.spec.OutputPolicy;
import leafveil.protocol.api.session.ModelListing;
import leafveil.server.Server;
import leafveil.server.TlsIdentity;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A company's server: the listener, the models, the database and the periodic tasks. */
public final class CompanyServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CompanyServer.class);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration TASK_PERIOD = Duration.ofSeconds(1);
    private static final Duration DATABASE_TIMEOUT = Duration.ofSeconds(5);

    /** One account's tickets take at most this part of what is free. */
    private static final int FREE_SPACE_PARTS = 4;

    private static final long MIN_FREE_BYTES = 1 << 20;

    /**
     * The settings of a server.
     *
     * @param policy for the models that the policies file does not name
     * @param ticketSpace the bytes that one account's tickets may take
     * @param newKey whether to accept a key that the invites so far do not name
     */
    public record Options(
            InetSocketAddress address,
            int metricsPort,
            List<String> models,
            OutputPolicy policy,
            long ticketSpace,
            boolean newKey) {}

    private final FolderRegistry registry;
    private final Monitor monitor;
    private final Server server;
    private final ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(
            3, Thread.ofPlatform().name("leafveil-chores").daemon().factory());
    private volatile String databaseFault = "";
    private volatile long lastTidied = System.nanoTime();

    public CompanyServer(DataFolder data, ServerDatabase database, Options options) throws IOException {
        TlsIdentity tlsIdentity = data.tlsIdentity(database, options.newKey);
        registry = new FolderRegistry(data, options.models, options.policy);
        var clock = InstantSource.system();
        var tickets = new TicketTable(
                database,
                new TicketCipher(tlsIdentity.key()),
                new RollbackDetector(data.rollbackDetector()),
                clock,
                () -> Math.min(options.ticketSpace, data.freeBytes() / FREE_SPACE_PARTS),
                () -> LOG.atWarn()
                        .addKeyValue("cause", "the data was restored from a backup")
                        .log("tickets-dropped"));
        data.keepReserve();
        monitor = new Monitor();
        server = Server.start(
                options.address,
                new Server.Parts(
                        tlsIdentity,
                        registry,
                        new AccountAccess(new Accounts(database, clock), tickets, monitor),
                        monitor,
                        this::fault));
        try {
            monitor.watch(server, options.metricsPort);
        } catch (IOException e) {
            server.close();
            throw e;
        }
        repeat(() -> registry.update().forEach(monitor::failed));
        repeat(() -> tidy(data, tickets));
        repeat(server::closeRevoked);
        LOG.atInfo()
                .addKeyValue("port", server.address().getPort())
                .addKeyValue("metricsPort", monitor.port())
                .log("started");
    }

    public InetSocketAddress address() {
        return server.address();
    }

    public int metricsPort() {
        return monitor.port();
    }

    public List<ModelListing> listings() {
        return registry.listings();
    }

    /** Stops listening, and waits up to a minute for the requests under way. */
    @Override
    public void close() throws IOException {
        LOG.atInfo().log("stopping");
        int cut = server.drain(STOP_TIMEOUT);
        scheduler.close();
        monitor.close();
        LOG.atInfo().addKeyValue("cutShort", cut).log("stopped");
    }

    private Optional<String> fault() {
        if (!databaseFault.isEmpty()) {
            return Optional.of(databaseFault);
        }
        if (System.nanoTime() - lastTidied > DATABASE_TIMEOUT.toNanos()) {
            return Optional.of("the database does not answer");
        }
        return listings().isEmpty() ? Optional.of("there is no model to serve") : Optional.empty();
    }

    private void tidy(DataFolder data, TicketTable tickets) throws IOException {
        try {
            tickets.tidy();
            databaseFault = data.freeBytes() < MIN_FREE_BYTES ? "the disk is full" : "";
            lastTidied = System.nanoTime();
        } catch (IOException e) {
            databaseFault = "the database does not answer, or cannot be written to";
            throw e;
        }
        data.keepReserve();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each run reports its own failure.
    private void repeat(IORunnable task) {
        scheduler.scheduleWithFixedDelay(
                () -> {
                    try {
                        task.run();
                    } catch (IOException | RuntimeException | OutOfMemoryError e) {
                        monitor.failed(e);
                    }
                },
                TASK_PERIOD.toMillis(),
                TASK_PERIOD.toMillis(),
                TimeUnit.MILLISECONDS);
    }
}
