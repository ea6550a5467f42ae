package leafveil.crypto.garbling;

import leafveil.crypto.CorrelationRobustHash;
import leafveil.crypto.circuit.Gates;

/** What garbling and evaluating have in common: XOR is free, and both number their hashes alike. */
abstract class LabelGates implements Gates<long[]> {
    final int lanes;
    final CorrelationRobustHash hash;
    private final WirePool wires;
    private int uses;

    LabelGates(byte[] key, int lanes) {
        this.lanes = lanes;
        wires = WirePool.startBatch(lanes);
        hash = new CorrelationRobustHash(key, lanes);
    }

    final int nextUse() {
        return uses++;
    }

    final long[] newWire() {
        return wires.next();
    }

    /** All ones where the colour is 1, and otherwise zero. */
    static long colour(long lowWord) {
        return -(lowWord & 1);
    }

    @Override
    public final long[] xor(long[] a, long[] b) {
        long[] sum = newWire();
        for (int i = 0; i < sum.length; i++) {
            sum[i] = a[i] ^ b[i];
        }
        return sum;
    }
}
