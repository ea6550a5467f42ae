package leafveil.server;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;

/**
 * A part of the heap, lent to connections or to requests. What does not fit is told to try again. An account that holds
 * some already gets more only while it holds at most twice what stays free, so there is always room for another.
 */
public final class Admission {
    /** Memory on loan. */
    interface Loan extends AutoCloseable {
        @Override
        void close();
    }

    private final long capacity;
    private final Duration patience;
    private final Map<String, Long> held = new HashMap<>();
    private long free;

    Admission(long bytes, Duration patience) {
        capacity = bytes;
        free = bytes;
        this.patience = patience;
    }

    /** There is no queue, so a large request that waits holds up no small one. Two of the largest never run together. */
    synchronized Loan borrow(String account, long wanted) throws ServerException {
        long bytes = Math.clamp(wanted, 1, capacity * 2 / 3);
        long end = System.nanoTime() + patience.toNanos();
        try {
            while (!fits(held.getOrDefault(account, 0L), bytes)) {
                if (end - System.nanoTime() <= 0) {
                    throw new ServerException(Trouble.BUSY);
                }
                TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new ServerException(Trouble.BUSY);
        }
        lend(account, bytes);
        return () -> lend(account, -bytes);
    }

    /** Whether an account that holds nothing would get this much. */
    synchronized boolean hasRoomFor(long bytes) {
        return fits(0, bytes);
    }

    public synchronized double shareInUse() {
        return 1 - (double) free / capacity;
    }

    private boolean fits(long holding, long bytes) {
        return bytes <= free && (holding == 0 || holding + bytes <= 2 * (free - bytes));
    }

    private synchronized void lend(String account, long bytes) {
        free -= bytes;
        held.merge(account, bytes, (before, change) -> before + change == 0 ? null : before + change);
        notifyAll();
    }
}
