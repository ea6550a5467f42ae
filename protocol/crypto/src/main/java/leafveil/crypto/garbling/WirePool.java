package leafveil.crypto.garbling;

import java.util.ArrayList;
import java.util.List;

/**
 * A thread's pool of wire arrays, reused by each batch so that they stay in the cache and make no garbage. A reused
 * array is not cleared.
 */
final class WirePool {
    /** Several ReLUs' worth. Wires beyond these are left to the collector. */
    private static final int MAX_KEPT = 512;

    private static final ThreadLocal<WirePool> OF_THREAD = ThreadLocal.withInitial(WirePool::new);

    private final List<long[]> kept = new ArrayList<>();
    private int words;
    private int used;

    /** Takes back all wires that this thread was given before. */
    static WirePool startBatch(int lanes) {
        WirePool wires = OF_THREAD.get();
        if (wires.words != 2 * lanes) {
            wires.words = 2 * lanes;
            wires.kept.clear();
        }
        wires.used = 0;
        return wires;
    }

    long[] next() {
        if (used == MAX_KEPT) {
            return new long[words];
        }
        if (used == kept.size()) {
            kept.add(new long[words]);
        }
        return kept.get(used++);
    }
}
