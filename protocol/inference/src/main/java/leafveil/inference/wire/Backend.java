package leafveil.inference.wire;

import java.util.Locale;

/** How the circuits are run. */
public enum Backend {
    /** Garbled: one round trip for each stage, and kilobytes for each ReLU. */
    GC,
    /** On XOR shares, with silent oblivious transfer: several round trips for each stage, and tens of bytes for each ReLU. */
    OT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
