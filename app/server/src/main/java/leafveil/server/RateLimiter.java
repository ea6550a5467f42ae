package leafveil.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;

/** A token bucket for each account, for a kind of request that no quota counts. Counted requests add tokens. */
final class RateLimiter {
    /** What an honest client asks for around one diagnosis. */
    private static final int EARNED = 3;

    private final long refillNanos;
    private final long burstNanos;
    private final LongSupplier clock;

    /** When each account's bucket is full again. */
    private final Map<String, Long> fullAt = new HashMap<>();

    RateLimiter(int burst, Duration refill, LongSupplier nanoClock) {
        refillNanos = refill.toNanos();
        burstNanos = burst * refillNanos;
        clock = nanoClock;
    }

    synchronized void take(String account) throws ServerException {
        long now = clock.getAsLong();
        long debt = Math.max(0, fullAt.getOrDefault(account, now) - now) + refillNanos;
        if (debt > burstNanos) {
            throw new ServerException(ErrorCode.TOO_FAST);
        }
        fullAt.put(account, now + debt);
    }

    synchronized void earn(String account) {
        fullAt.computeIfPresent(account, (_, time) -> time - EARNED * refillNanos);
    }
}
