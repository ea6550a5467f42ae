package leafveil.inference.cost;

import java.io.IOException;
import java.util.List;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.SocketChannel;
import leafveil.inference.wire.Step;
import org.jspecify.annotations.Nullable;

/** Measures a protocol from outside. Time and bytes go to the step that is under way, be it working or waiting. */
public final class MeteredChannel implements Channel {
    private final Channel channel;
    private Ledger ledger = new Ledger();
    private Runnable afterStep = () -> {};
    private @Nullable Step step = Step.SET_UP;
    private int stage;
    private long sinceNanos;
    private boolean settingUp;

    /** Messages in a row since the last answer: two for one that is answered, and one where both parties speak at once. */
    private int awaitedFlights;

    private int flights;

    /** Set-up is counted from {@code sinceNanos}, which may lie before the TLS handshake. */
    public MeteredChannel(Channel channel, long sinceNanos) {
        this.channel = channel;
        this.sinceNanos = sinceNanos;
    }

    /** Has something run whenever the ledger has gained a step's time. */
    public void afterEachStep(Runnable watcher) {
        afterStep = watcher;
    }

    @Override
    public void begin(Step next, int nextStage) {
        pause();
        afterStep.run();
        step = settingUp ? Step.SET_UP : next;
        stage = settingUp ? 0 : nextStage;
        channel.begin(next, nextStage);
    }

    @Override
    public void send(byte[] message) throws IOException {
        channel.send(message);
        charge(new Spent(0, SocketChannel.HEADER_BYTES + message.length, 0, 0));
        awaitedFlights = 2;
    }

    @Override
    public void post(List<byte[]> messages) throws IOException {
        channel.post(messages);
        messages.forEach(message -> charge(new Spent(0, SocketChannel.HEADER_BYTES + message.length, 0, 0)));
        awaitedFlights = Math.max(awaitedFlights, 1);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        byte[] message = channel.receive(leastBytes, mostBytes);
        charge(new Spent(0, 0, SocketChannel.HEADER_BYTES + message.length, (flights + awaitedFlights) / 2));
        flights = (flights + awaitedFlights) % 2;
        awaitedFlights = 0;
        return message;
    }

    /** While set, every step that begins counts as the connection's set-up. */
    public void countAsSetUp(boolean on) {
        settingUp = on;
    }

    /** Stops the clock until the next step begins. */
    public void pause() {
        long now = System.nanoTime();
        charge(Spent.time((now - sinceNanos) / 1e9));
        sinceNanos = now;
        step = null;
    }

    public Ledger ledger() {
        return ledger;
    }

    /** All that was spent since the last call. */
    public Ledger takeLedger() {
        pause();
        Ledger full = ledger;
        ledger = new Ledger();
        flights = 0;
        return full;
    }

    private void charge(Spent spent) {
        if (step != null) {
            ledger.charge(step, stage, spent);
        }
    }
}
