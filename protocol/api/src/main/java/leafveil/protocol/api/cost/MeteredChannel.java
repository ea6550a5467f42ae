package leafveil.protocol.api.cost;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.channel.SocketChannel;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A decorator that measures a channel. Time and bytes are charged to the current step, whether it computes or waits.
 */
public final class MeteredChannel implements Channel {
    private final Channel channel;
    private StepCosts costs = new StepCosts();
    private Runnable afterStep = () -> {};
    private @Nullable ProtocolStep step = ProtocolStep.SET_UP;
    private int stage;
    private long sinceNanos;
    private boolean settingUp;

    /**
     * The one-way flights since the last message received: two after a send, and one where both parties send at once.
     */
    private int awaitedFlights;

    private int flights;

    /** Set-up is counted from {@code sinceNanos}, which may lie before the TLS handshake. */
    public MeteredChannel(Channel channel, long sinceNanos) {
        this.channel = channel;
        this.sinceNanos = sinceNanos;
    }

    /** Runs one inference, reports its cost so far after each step, and stops the clock at its end. */
    public <T> T measure(IOSupplier<T> inference, Function<StepCosts, Cost> costOf, @Nullable Consumer<Cost> progress)
            throws IOException {
        afterStep = progress == null ? () -> {} : () -> progress.accept(costOf.apply(costs));
        try {
            return inference.get();
        } finally {
            afterStep = () -> {};
            pause();
        }
    }

    @Override
    public void begin(ProtocolStep next, int nextStage) {
        pause();
        afterStep.run();
        step = settingUp ? ProtocolStep.SET_UP : next;
        stage = settingUp ? 0 : nextStage;
        channel.begin(next, nextStage);
    }

    @Override
    public void send(byte[] message) throws IOException {
        channel.send(message);
        charge(new Measurement(0, SocketChannel.HEADER_BYTES + message.length, 0, 0));
        awaitedFlights = 2;
    }

    @Override
    public void post(List<byte[]> messages) throws IOException {
        channel.post(messages);
        messages.forEach(message -> charge(new Measurement(0, SocketChannel.HEADER_BYTES + message.length, 0, 0)));
        awaitedFlights = Math.max(awaitedFlights, 1);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        byte[] message = channel.receive(leastBytes, mostBytes);
        charge(new Measurement(0, 0, SocketChannel.HEADER_BYTES + message.length, (flights + awaitedFlights) / 2));
        flights = (flights + awaitedFlights) % 2;
        awaitedFlights = 0;
        return message;
    }

    /** Counts every step of some work as the connection's set-up. */
    public <T> T asSetUp(IOSupplier<T> work) throws IOException {
        settingUp = true;
        try {
            return work.get();
        } finally {
            settingUp = false;
            pause();
        }
    }

    /** Stops the clock until the next step begins. */
    public void pause() {
        long now = System.nanoTime();
        charge(Measurement.time((now - sinceNanos) / 1e9));
        sinceNanos = now;
        step = null;
    }

    /** Returns the measurements since the last call, and starts afresh. */
    public StepCosts takeCosts() {
        pause();
        StepCosts full = costs;
        costs = new StepCosts();
        flights = 0;
        return full;
    }

    private void charge(Measurement spent) {
        if (step != null) {
            costs.add(step, stage, spent);
        }
    }
}
