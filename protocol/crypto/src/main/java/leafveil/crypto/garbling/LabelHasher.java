package leafveil.crypto.garbling;

import java.util.ArrayList;
import java.util.List;
import leafveil.crypto.CorrelationRobustHash;
import leafveil.crypto.Prg;
import leafveil.crypto.Seed;

/** One batch's wires, hash and offsets, from a public seed. Both parties number their hashes alike. */
class LabelHasher {
    final int lanes;
    final CorrelationRobustHash hash;
    private final WirePool wires;
    private final Prg offsets;
    private int uses;

    LabelHasher(byte[] seed, int lanes) {
        this.lanes = lanes;
        wires = WirePool.startBatch(lanes);
        hash = new CorrelationRobustHash(new Seed(seed).child(0).bytes(), lanes);
        offsets = new Prg(new Seed(seed).child(1).bytes());
    }

    final int nextUse() {
        return uses++;
    }

    final long[] newWire() {
        return wires.next();
    }

    /**
     * Adds fresh public offsets to labels from an OT. A malicious receiver can choose its own labels, and two with the
     * right difference would cancel the hash's tweak and give delta away.
     */
    final List<long[]> randomised(List<long[]> labels) {
        List<long[]> randomised = new ArrayList<>();
        for (long[] wire : labels) {
            long[] sum = newWire();
            offsets.fill(sum);
            for (int i = 0; i < sum.length; i++) {
                sum[i] ^= wire[i];
            }
            randomised.add(sum);
        }
        return randomised;
    }
}
