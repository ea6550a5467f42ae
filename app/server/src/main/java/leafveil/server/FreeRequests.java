package leafveil.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;

/** Limits one kind of request that no quota counts, with a token bucket for each account. Counted requests earn more. */
final class FreeRequests {
    /** What an honest client asks for around one diagnosis. */
    private static final int EARNED = 3;

    private final long refillNanos;
    private final long burstNanos;
    private final LongSupplier clock;

    /** When each account's bucket is full again. */
    private final Map<String, Long> fullAt = new HashMap<>();

    FreeRequests(int burst, Duration refill, LongSupplier nanoClock) {
        refillNanos = refill.toNanos();
        burstNanos = burst * refillNanos;
        clock = nanoClock;
    }

    synchronized void take(String account) throws ServerException {
        long now = clock.getAsLong();
        long debt = Math.max(0, fullAt.getOrDefault(account, now) - now) + refillNanos;
        if (debt > burstNanos) {
            throw new ServerException(Trouble.TOO_FAST);
        }
        fullAt.put(account, now + debt);
    }

    synchronized void earn(String account) {
        fullAt.computeIfPresent(account, (_, time) -> time - EARNED * refillNanos);
    }
}
