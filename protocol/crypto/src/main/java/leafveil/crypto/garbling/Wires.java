package leafveil.crypto.garbling;

import java.util.ArrayList;
import java.util.List;

/**
 * A thread's wires, which one batch after another uses, so that they stay in the cache and make no garbage. A wire holds
 * whatever it held last.
 */
final class Wires {
    /** Several ReLUs' worth. Wires beyond these are left to the collector. */
    private static final int MOST_KEPT = 512;

    private static final ThreadLocal<Wires> OF_THREAD = ThreadLocal.withInitial(Wires::new);

    private final List<long[]> kept = new ArrayList<>();
    private int words;
    private int used;

    /** Takes back all wires that this thread was given before. */
    static Wires startBatch(int lanes) {
        Wires wires = OF_THREAD.get();
        if (wires.words != 2 * lanes) {
            wires.words = 2 * lanes;
            wires.kept.clear();
        }
        wires.used = 0;
        return wires;
    }

    long[] next() {
        if (used == MOST_KEPT) {
            return new long[words];
        }
        if (used == kept.size()) {
            kept.add(new long[words]);
        }
        return kept.get(used++);
    }
}
