package leafveil.server;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import leafveil.inference.wire.ServerException;
import leafveil.inference.wire.Trouble;

/** A part of the heap, lent to connections or to requests. What does not fit is told to try again. */
public final class Admission {
    private static final int UNIT_BYTES = 1024;

    /** Memory on loan. */
    interface Loan extends AutoCloseable {
        @Override
        void close();
    }

    private final int capacity;
    private final Semaphore free;
    private final Duration patience;

    Admission(long bytes, Duration patience) {
        capacity = Math.toIntExact(bytes / UNIT_BYTES);
        free = new Semaphore(capacity, true);
        this.patience = patience;
    }

    /** What is larger than the whole runs alone. */
    Loan borrow(long bytes) throws ServerException {
        int units = Math.clamp(bytes / UNIT_BYTES, 1, capacity);
        try {
            if (free.tryAcquire(units, patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return () -> free.release(units);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        throw new ServerException(Trouble.BUSY);
    }

    public double shareInUse() {
        return 1 - (double) free.availablePermits() / capacity;
    }
}
