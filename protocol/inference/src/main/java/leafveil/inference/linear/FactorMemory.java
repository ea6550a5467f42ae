package leafveil.inference.linear;

import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import leafveil.crypto.rlwe.Polynomial;

/** Shares out the memory for transformed weights among all the models of a process. A stage at rest gives way to one in use. */
public final class FactorMemory {
    public static final FactorMemory SHARED =
            new FactorMemory(Runtime.getRuntime().maxMemory() / 3, Duration.ofSeconds(20));

    private final long polynomials;
    private final Duration rest;
    private final Map<Factors, Long> lastUseNanos = new WeakHashMap<>();

    public FactorMemory(long bytes, Duration rest) {
        polynomials = bytes / Polynomial.MEMORY_BYTES;
        this.rest = rest;
    }

    synchronized void makeRoomFor(Factors factors) {
        long now = System.nanoTime();
        lastUseNanos.put(factors, now);
        long free = polynomials
                - lastUseNanos.keySet().stream().mapToLong(Factors::room).sum()
                + factors.room();
        for (Map.Entry<Factors, Long> other : lastUseNanos.entrySet()) {
            if (free < factors.count() && now - other.getValue() > rest.toNanos()) {
                free += other.getKey().room();
                other.getKey().setRoom(0);
            }
        }
        factors.setRoom((int) Math.min(free, factors.count()));
    }
}
