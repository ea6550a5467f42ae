package leafveil.inference.cost;

import java.io.IOException;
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
    private boolean awaitingAnswer;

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
        step = next;
        stage = nextStage;
        channel.begin(next, nextStage);
    }

    @Override
    public void send(byte[] message) throws IOException {
        channel.send(message);
        charge(new Spent(0, SocketChannel.HEADER_BYTES + message.length, 0, 0));
        awaitingAnswer = true;
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        byte[] message = channel.receive(leastBytes, mostBytes);
        charge(new Spent(0, 0, SocketChannel.HEADER_BYTES + message.length, awaitingAnswer ? 1 : 0));
        awaitingAnswer = false;
        return message;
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
        return full;
    }

    private void charge(Spent spent) {
        if (step != null) {
            ledger.charge(step, stage, spent);
        }
    }
}
