package leafveil.protocol.delphi.server;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import leafveil.crypto.bfv.BfvParameters;
import leafveil.crypto.ring.RnsPolynomial;
import leafveil.models.weights.Weights;
import leafveil.protocol.delphi.packing.Packing;

/**
 * A stage's weights, encoded as BFV plaintexts. As many as memory allows are cached, and the rest are encoded at each
 * use.
 */
public final class EncodedWeights {
    private final Packing packing;
    private final Weights weights;
    private final EncodedWeightsCache memory;
    private final AtomicBoolean wasUsed = new AtomicBoolean();
    private volatile AtomicReferenceArray<RnsPolynomial> kept = new AtomicReferenceArray<>(0);

    public EncodedWeights(Packing packing, Weights weights, EncodedWeightsCache memory) {
        this.packing = packing;
        this.weights = weights;
        this.memory = memory;
    }

    /**
     * Called before each use. A first use caches nothing, as a process that makes one inference needs most plaintexts
     * once.
     */
    void reserveMemory() {
        if (wasUsed.getAndSet(true) || packing.tiles() > 1) {
            memory.makeRoomFor(this);
        }
    }

    long count() {
        return (long) packing.replies() * packing.queries();
    }

    /** The number of plaintexts that can be cached. */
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

    RnsPolynomial get(int reply, int query) {
        AtomicReferenceArray<RnsPolynomial> slots = kept;
        int index = reply * packing.queries() + query;
        RnsPolynomial factor = index < slots.length() ? slots.get(index) : null;
        if (factor == null) {
            factor = BfvParameters.plaintext(packing.factor(weights::filter, reply, query));
            if (index < slots.length()) {
                slots.set(index, factor);
            }
        }
        return factor;
    }
}
