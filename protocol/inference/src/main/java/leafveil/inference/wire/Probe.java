package leafveil.inference.wire;

import java.io.IOException;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;

/** Measures a link, as far as it is asked about. The server answers each probe of a connection with more random bytes. */
public final class Probe {
    private static final List<Integer> SIZES = List.of(64 << 10, 256 << 10, 1 << 20);

    /** The quickest counts, as the others may have waited for a processor. */
    private static final int MOST_PINGS = 8;

    /** Long enough for a round trip's jitter not to matter. */
    private static final double ENOUGH_SECONDS = 0.08;

    private static final double LOCAL_ROUND_TRIP_SECONDS = 0.005;
    private static final double LOCAL_BYTES_PER_SECOND = 80e6 / Byte.SIZE;

    private final Channel channel;
    private int pings;
    private int probes;
    private double roundTrip = Double.POSITIVE_INFINITY;
    private double bytesPerSecond;
    private boolean enough;

    public Probe(Channel channel) {
        this.channel = channel;
    }

    /** The server's side. */
    public void answerPing() throws IOException {
        if (pings++ == MOST_PINGS) {
            throw new InvalidMessageException("too many pings");
        }
        Request.accept(channel);
    }

    /** The server's side. */
    public void answerProbe() throws IOException {
        if (probes == SIZES.size()) {
            throw new InvalidMessageException("too many requests for a probe");
        }
        byte[] bytes = new byte[SIZES.get(probes++)];
        Prg.fresh().fill(bytes);
        Request.accept(channel);
        channel.send(bytes);
    }

    /** Whether the link is as quick as a wired, or a good wireless, local network. */
    public boolean isLocal() throws IOException {
        return roundTripSeconds() <= LOCAL_ROUND_TRIP_SECONDS && bytesPerSecond() >= LOCAL_BYTES_PER_SECOND;
    }

    /** An estimate for so many bytes, in so many messages that each wait for the one before. */
    public double secondsFor(long bytes, long flights) throws IOException {
        return bytes / bytesPerSecond() + flights * roundTripSeconds() / 2;
    }

    private double roundTripSeconds() throws IOException {
        while (pings == 0
                || (pings < MOST_PINGS && roundTrip > LOCAL_ROUND_TRIP_SECONDS && pings * roundTrip < ENOUGH_SECONDS)) {
            roundTrip = Math.min(roundTrip, time(Request.Kind.PING, 0));
            pings++;
        }
        return roundTrip;
    }

    private double bytesPerSecond() throws IOException {
        double wait = roundTripSeconds();
        while (!enough && probes < SIZES.size()) {
            int size = SIZES.get(probes++);
            double seconds;
            try {
                seconds = Math.max(time(Request.Kind.PROBE, size) - wait, wait / 10);
            } catch (ServerException e) {
                if (e.trouble() != Trouble.TOO_FAST) {
                    throw e;
                }
                // The account has probed enough. A link that is not measured counts as slow.
                seconds = Double.POSITIVE_INFINITY;
            }
            bytesPerSecond = Math.max(bytesPerSecond, size / seconds);
            // A new connection takes some round trips to reach its speed.
            enough = seconds > Math.max(ENOUGH_SECONDS, 1.5 * wait);
        }
        return bytesPerSecond;
    }

    private double time(Request.Kind kind, int bytes) throws IOException {
        Request request = Request.fresh(kind, Backend.GC);
        long start = System.nanoTime();
        request.send(channel);
        if (bytes > 0) {
            channel.receive(bytes);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
