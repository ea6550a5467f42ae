package leafveil.protocol.api.session;

import java.io.IOException;
import java.util.List;
import leafveil.crypto.InvalidMessageException;
import leafveil.crypto.Prg;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;

/**
 * Measures a link's round trip and bandwidth, each when it is first needed. The server answers each probe with more
 * random bytes.
 */
public final class LinkProbe {
    private static final List<Integer> SIZES = List.of(64 << 10, 256 << 10, 1 << 20);

    /** The fastest ping counts, as the others may have waited for a processor. */
    private static final int MAX_PINGS = 8;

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

    public LinkProbe(Channel channel) {
        this.channel = channel;
    }

    /** The server's side. */
    public void answerPing() throws IOException {
        if (pings++ == MAX_PINGS) {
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

    /** Estimates the time of so many bytes, in so many one-way flights. */
    public double secondsFor(long bytes, long flights) throws IOException {
        return bytes / bytesPerSecond() + flights * roundTripSeconds() / 2;
    }

    private double roundTripSeconds() throws IOException {
        while (pings == 0
                || (pings < MAX_PINGS && roundTrip > LOCAL_ROUND_TRIP_SECONDS && pings * roundTrip < ENOUGH_SECONDS)) {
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
                if (e.code() != ErrorCode.TOO_FAST) {
                    throw e;
                }
                // The account's probes are rate-limited. A link that is not measured counts as slow.
                seconds = Double.POSITIVE_INFINITY;
            }
            bytesPerSecond = Math.max(bytesPerSecond, size / seconds);
            // TCP's slow start takes some round trips.
            enough = seconds > Math.max(ENOUGH_SECONDS, 1.5 * wait);
        }
        return bytesPerSecond;
    }

    private double time(Request.Kind kind, int bytes) throws IOException {
        Request request = new Request(kind);
        long start = System.nanoTime();
        request.send(channel);
        if (bytes > 0) {
            channel.receive(bytes);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
