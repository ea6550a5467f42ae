package leafveil.server;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Step;

/**
 * When a connection is given up. A socket's timeout would not do: it covers no write, and starts anew with each byte that
 * dribbles in. A spell of work gets some patience, and more time for each byte that it moves.
 */
final class Deadline {
    private static final double LEAST_BYTES_PER_SECOND = 16_000;

    private long patienceNanos;
    private long spellEnd;
    private volatile long end;

    Deadline(Duration patience) {
        begin(patience);
    }

    void begin(Duration patience) {
        patienceNanos = patience.toNanos();
        spellEnd = System.nanoTime() + patienceNanos;
        end = spellEnd;
    }

    boolean hasPassed() {
        return System.nanoTime() - end > 0;
    }

    /** The channel, with each of its messages earning time. */
    Channel on(Channel channel) {
        return new Channel() {
            @Override
            public void begin(Step step, int stage) {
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
        long earned = (long) (bytes / LEAST_BYTES_PER_SECOND * 1e9);
        spellEnd += earned;
        long now = System.nanoTime();
        end = now + Math.min(spellEnd - now, patienceNanos + earned);
    }
}
