package leafveil.server;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;

/**
 * A connection's deadline, against slow clients. A socket timeout would not do: it covers no write, and restarts with
 * each byte. Each phase gets a fixed timeout, extended for each byte that it moves.
 */
final class Deadline {
    private static final double MIN_BYTES_PER_SECOND = 16_000;

    private long timeoutNanos;
    private long phaseEnd;
    private volatile long end;

    Deadline(Duration timeout) {
        begin(timeout);
    }

    void begin(Duration timeout) {
        timeoutNanos = timeout.toNanos();
        phaseEnd = System.nanoTime() + timeoutNanos;
        end = phaseEnd;
    }

    boolean hasPassed() {
        return System.nanoTime() - end > 0;
    }

    /** Wraps a channel, so that each message extends the deadline. */
    Channel on(Channel channel) {
        return new Channel() {
            @Override
            public void begin(ProtocolStep step, int stage) {
                channel.begin(step, stage);
            }

            @Override
            public void send(byte[] message) throws IOException {
                allow(message.length);
                channel.send(message);
            }

            @Override
            public void post(List<byte[]> messages) throws IOException {
                allow(messages.stream().mapToLong(message -> message.length).sum());
                channel.post(messages);
            }

            @Override
            public byte[] receive(int leastBytes, int mostBytes) throws IOException {
                allow(mostBytes);
                return channel.receive(leastBytes, mostBytes);
            }
        };
    }

    /** Time saved on quick messages cannot be spent on one long silence. */
    private void allow(long bytes) {
        long earned = (long) (bytes / MIN_BYTES_PER_SECOND * 1e9);
        phaseEnd += earned;
        long now = System.nanoTime();
        end = now + Math.min(phaseEnd - now, timeoutNanos + earned);
    }
}
