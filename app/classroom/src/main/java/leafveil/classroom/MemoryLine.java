package leafveil.classroom;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/** One end of a channel in memory. */
final class MemoryLine implements Channel {
    /** A message, as it arrives or leaves. */
    @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
    record Message(Step step, int stage, boolean received, byte[] bytes) {}

    /** The two ends. */
    record Ends(MemoryLine client, MemoryLine server) {}

    private final BlockingQueue<Optional<byte[]>> in;
    private final BlockingQueue<Optional<byte[]>> out;
    private final Consumer<Message> watcher;
    private Step step = Step.SET_UP;
    private int stage;

    private MemoryLine(
            BlockingQueue<Optional<byte[]>> in, BlockingQueue<Optional<byte[]>> out, Consumer<Message> watcher) {
        this.in = in;
        this.out = out;
        this.watcher = watcher;
    }

    /** The watcher sees all that the server's end sees. */
    static Ends watchedBy(Consumer<Message> watcher) {
        var up = new LinkedBlockingQueue<Optional<byte[]>>();
        var down = new LinkedBlockingQueue<Optional<byte[]>>();
        return new Ends(new MemoryLine(down, up, _ -> {}), new MemoryLine(up, down, watcher));
    }

    @Override
    public void begin(Step next, int nextStage) {
        step = next;
        stage = nextStage;
    }

    @Override
    public void send(byte[] message) {
        watcher.accept(new Message(step, stage, false, message));
        out.add(Optional.of(message));
    }

    @Override
    public void post(List<byte[]> messages) {
        messages.forEach(this::send);
    }

    @Override
    public byte[] receive(int leastBytes, int mostBytes) throws IOException {
        try {
            byte[] message = in.take().orElseThrow(() -> new EOFException("the other party hung up"));
            watcher.accept(new Message(step, stage, true, message));
            return message;
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    void hangUp() {
        out.add(Optional.empty());
    }
}
