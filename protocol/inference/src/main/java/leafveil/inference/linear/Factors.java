package leafveil.inference.linear;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import leafveil.crypto.rlwe.Polynomial;
import leafveil.models.weights.Weights;

/** A stage's weights as polynomials. As many as memory allows are kept once made; the rest are made at each use. */
public final class Factors {
    private final Packing packing;
    private final Weights weights;
    private final FactorMemory memory;
    private final AtomicBoolean wasUsed = new AtomicBoolean();
    private volatile AtomicReferenceArray<Polynomial> kept = new AtomicReferenceArray<>(0);

    public Factors(Packing packing, Weights weights, FactorMemory memory) {
        this.packing = packing;
        this.weights = weights;
        this.memory = memory;
    }

    /** Called before each use. A process that makes one diagnosis needs most factors once, and is quicker not to keep them. */
    void claimMemory() {
        if (wasUsed.getAndSet(true) || packing.tiles() > 1) {
            memory.makeRoomFor(this);
        }
    }

    long count() {
        return (long) packing.replies() * packing.queries();
    }

    /** How many can be kept. */
    int room() {
        return kept.length();
    }

    void setRoom(int polynomials) {
        if (polynomials != room()) {
            kept = new AtomicReferenceArray<>(polynomials);
        }
    }

    public Packing packing() {
        return packing;
    }

    Polynomial get(int reply, int query) {
        AtomicReferenceArray<Polynomial> slots = kept;
        int index = reply * packing.queries() + query;
        Polynomial factor = index < slots.length() ? slots.get(index) : null;
        if (factor == null) {
            factor = Polynomial.of(packing.factor(weights::filter, reply, query));
            if (index < slots.length()) {
                slots.set(index, factor);
            }
        }
        return factor;
    }
}
