package leafveil.classroom.session;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;

/** One end of a channel in memory. */
public final class InMemoryChannel implements Channel {
    /** A message, as it arrives or leaves. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Message(ProtocolStep step, int stage, boolean received, byte[] bytes) {}

    /** The two ends. */
    public record Ends(InMemoryChannel client, InMemoryChannel server) {}

    private final BlockingQueue<Optional<byte[]>> in;
    private final BlockingQueue<Optional<byte[]>> out;
    private final Consumer<Message> watcher;
    private ProtocolStep step = ProtocolStep.SET_UP;
    private int stage;

    private InMemoryChannel(
            BlockingQueue<Optional<byte[]>> in, BlockingQueue<Optional<byte[]>> out, Consumer<Message> watcher) {
        this.in = in;
        this.out = out;
        this.watcher = watcher;
    }

    /** The watcher sees all that the server's end sees. */
    public static Ends watchedBy(Consumer<Message> watcher) {
        var up = new LinkedBlockingQueue<Optional<byte[]>>();
        var down = new LinkedBlockingQueue<Optional<byte[]>>();
        return new Ends(new InMemoryChannel(down, up, _ -> {}), new InMemoryChannel(up, down, watcher));
    }

    @Override
    public void begin(ProtocolStep next, int nextStage) {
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
