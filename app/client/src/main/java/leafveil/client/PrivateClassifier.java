package leafveil.client;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import leafveil.inference.cost.Cost;
import leafveil.inference.wire.BufferedSocket;
import leafveil.inference.wire.Listing;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Profile;
import org.jspecify.annotations.Nullable;

/**
 * Asks a server's model by private inference. It connects when needed, afresh after a long rest, and once more where a
 * connection breaks. It keeps to the model that first answered. Whatever goes wrong with the server is a {@link ServerException}.
 */
public final class PrivateClassifier implements Classifier, AutoCloseable {
    /** Well short of the time after which a server drops a silent client. */
    private static final Duration MAX_REST = Duration.ofMinutes(1);

    private static final Duration MAX_WAIT = Duration.ofMinutes(2);
    private static final int MOST_RECONNECTIONS = 3;
    private static final Set<Trouble> OUTAGES = EnumSet.of(Trouble.UNREACHABLE, Trouble.SILENT, Trouble.BROKEN);
    private static final Set<Trouble> RECONNECTING = EnumSet.of(Trouble.BROKEN, Trouble.RECONNECT);

    private interface Call<T> {
        T on(Connection connection) throws IOException;
    }

    private interface Attempt<T> {
        T run() throws IOException;
    }

    private final Route route;
    private final String model;
    private final @Nullable TicketStock stock;
    private volatile BufferedSocket socket = new BufferedSocket();
    private volatile boolean closed;
    private volatile @Nullable Consumer<ServerException> onWait;
    private @Nullable Connection connection;
    private @Nullable ModelChoice choice;
    private Instant lastUse = Instant.MIN;

    /** For the server's default model, without tickets. */
    public PrivateClassifier(Route route) {
        this(route, "", null);
    }

    /** {@code model} is a name or a crop. A diagnosis spends a ticket where the stock has one. */
    public PrivateClassifier(Route route, String model, @Nullable TicketStock stock) {
        this.route = route;
        this.model = model;
        this.stock = stock;
    }

    /** From now on, waits up to two minutes for a server that is busy, finds it too fast or has gone away, and says so each time. */
    public PrivateClassifier patient(Consumer<ServerException> listener) {
        onWait = listener;
        return this;
    }

    @Override
    public Profile terms() throws IOException {
        return withModel(open -> open.conversation().terms());
    }

    @Override
    public String wanted() {
        return model;
    }

    @Override
    public String notice() throws IOException {
        return call(open -> open.choice().notice());
    }

    public List<Listing> listings() throws IOException {
        return call(Connection::listings);
    }

    @Override
    public Result classify(Input input) throws IOException {
        return watchedBy(null).classify(input);
    }

    /** The same model, with the cost so far reported after each step. */
    public Classifier watchedBy(@Nullable Consumer<Cost> watcher) {
        return new Classifier() {
            @Override
            public Profile terms() throws IOException {
                return PrivateClassifier.this.terms();
            }

            @Override
            public String wanted() {
                return model;
            }

            @Override
            public String notice() throws IOException {
                return PrivateClassifier.this.notice();
            }

            @Override
            public Result classify(Input input) throws IOException {
                return withModel(open -> {
                    Result result = open.conversation()
                            .classify(checked(input, open.conversation().terms()), stock, watcher);
                    lastUse = Instant.now();
                    return result;
                });
            }
        };
    }

    public Supply supply() throws IOException {
        return withModel(open -> open.conversation().supply(stock));
    }

    /** Refuses at once where this many tickets cannot be made, or would fit neither the account nor the disk. */
    public void requireRoomFor(int tickets) throws IOException {
        Supply supply = supply();
        if (!supply.possible()) {
            throw new IOException(
                    terms().isExact()
                            ? "this model is too large to prepare ahead in the memory that Java has"
                            : "an encoder has nothing to prepare, as all its work needs the photo");
        }
        if (tickets > supply.leftToday()) {
            throw new IOException("none were made, as this account may start or prepare only " + supply.leftToday()
                    + " more today, which ends at midnight UTC");
        }
        if (tickets > supply.room()) {
            throw new IOException("none were made, as the server has room for only " + supply.room()
                    + " more of this account's tickets");
        }
        Objects.requireNonNull(stock).requireRoom(tickets * supply.diskBytes());
    }

    /** Lets the next connection choose among the server's models afresh. */
    public synchronized void endBatch() {
        choice = null;
    }

    /** Adds one ticket to the stock. Call {@link #requireRoomFor} first. */
    public void prepare() throws IOException {
        withModel(open -> {
            open.conversation().prepare(Objects.requireNonNull(stock));
            lastUse = Instant.now();
            return open;
        });
    }

    /** A bad input must cost no ticket, and is no fault of the connection. */
    private static int[] checked(Input input, Profile plan) {
        try {
            int[] values = input.of(plan);
            plan.requireInput(values);
            return values;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> T withModel(Call<T> call) throws IOException {
        return call(open -> {
            ModelChoice.requireCrop(open.listings(), model);
            choice = open.choice();
            return call.on(open);
        });
    }

    private synchronized <T> T call(Call<T> call) throws IOException {
        Instant giveUp = Instant.now().plus(MAX_WAIT);
        int reconnections = 0;
        for (int waits = 0; ; ) {
            boolean connected = false;
            try {
                Connection open = attempt(this::connection);
                connected = true;
                return attempt(() -> call.on(open));
            } catch (ServerException e) {
                Consumer<ServerException> listener = onWait;
                // A request that breaks has been counted, so only a failure to connect is tried without end.
                boolean outage = !connected && choice != null && OUTAGES.contains(e.trouble());
                int mostReconnections = e.trouble() == Trouble.BROKEN && listener == null ? 1 : MOST_RECONNECTIONS;
                if (listener != null
                        && (e.trouble().isBrief() || outage)
                        && !closed
                        && Instant.now().isBefore(giveUp)) {
                    listener.accept(e);
                    pause(++waits);
                } else if (closed || !RECONNECTING.contains(e.trouble()) || ++reconnections > mostReconnections) {
                    throw e;
                }
            }
        }
    }

    /** Up to a few seconds, and at random, so that many clients do not come back together. */
    private static void pause(int waits) {
        LockSupport.parkNanos(
                (long) (Math.min(waits, 4) * ThreadLocalRandom.current().nextDouble(0.5, 1.5) * 1e9));
    }

    private <T> T attempt(Attempt<T> attempt) throws IOException {
        boolean sound = false;
        try {
            T result = attempt.run();
            sound = true;
            return result;
        } catch (UncheckedIOException e) {
            // This computer's own failures come wrapped, so that they are not taken for the server's.
            throw e.getCause();
        } catch (ServerException e) {
            sound = connection != null && e.trouble().isBrief();
            throw e;
        } catch (IOException e) {
            throw new ServerException(Trouble.BROKEN, e.getMessage(), e);
        } finally {
            if (!sound) {
                connection = null;
                socket.close();
            }
        }
    }

    private Connection connection() throws IOException {
        if (connection == null || lastUse.plus(MAX_REST).isBefore(Instant.now())) {
            connection = null;
            socket.close();
            socket = new BufferedSocket();
            if (closed) {
                throw new IOException("it was cancelled");
            }
            connection = new Connection(socket, route, model, choice);
            lastUse = Instant.now();
        }
        return connection;
    }

    /** Ends it for good, also in the middle of a diagnosis on another thread. It does not block. */
    @Override
    public void close() {
        closed = true;
        try {
            socket.close();
        } catch (IOException _) {
            // A socket that cannot be closed is of no more use either.
        }
    }
}
