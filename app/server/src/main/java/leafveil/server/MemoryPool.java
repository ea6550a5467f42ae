package leafveil.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;

/**
 * Admission control over a part of the heap. What does not fit is refused as busy. For fairness, an account that holds
 * memory gets more only while it holds at most twice what stays free.
 */
public final class MemoryPool {
    /** Returns its memory to the pool when it is closed. */
    interface Lease extends AutoCloseable {
        @Override
        void close();
    }

    private final long capacity;
    private final Duration timeout;
    private final Map<String, Long> held = new HashMap<>();
    private long free;

    MemoryPool(long bytes, Duration timeout) {
        capacity = bytes;
        free = bytes;
        this.timeout = timeout;
    }

    /** There is no queue, so a large request that waits holds up no small one. Two of the largest never run together. */
    synchronized Lease acquire(String account, long wanted) throws ServerException {
        long bytes = Math.clamp(wanted, 1, capacity * 2 / 3);
        long end = System.nanoTime() + timeout.toNanos();
        try {
            while (!fits(held.getOrDefault(account, 0L), bytes)) {
                if (end - System.nanoTime() <= 0) {
                    throw new ServerException(ErrorCode.BUSY);
                }
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new ServerException(ErrorCode.BUSY);
        }
        adjust(account, bytes);
        return () -> adjust(account, -bytes);
    }

    /** Whether an account that holds nothing would get this much. */
    synchronized boolean hasRoomFor(long bytes) {
        return fits(0, bytes);
    }

    public synchronized double fractionInUse() {
        return 1 - (double) free / capacity;
    }

    private boolean fits(long holding, long bytes) {
        return bytes <= free && (holding == 0 || holding + bytes <= 2 * (free - bytes));
    }

    private synchronized void adjust(String account, long bytes) {
        free -= bytes;
        held.merge(account, bytes, (before, change) -> before + change == 0 ? null : before + change);
        notifyAll();
    }
}
