package leafveil.protocol.delphi.circuits;

import java.util.Locale;
import leafveil.protocol.api.channel.WireCode;
import leafveil.protocol.api.cost.Scheme;

/** How the circuits are evaluated. */
public enum Backend implements WireCode {
    /** Garbled circuits: one round trip for each stage, and kilobytes for each ReLU. */
    GC(0),
    /** GMW on silent oblivious transfer: several round trips for each stage, and tens of bytes for each ReLU. */
    OT(1);

    private final int code;

    Backend(int code) {
        this.code = code;
    }

    @Override
    public int code() {
        return code;
    }

    public Scheme scheme() {
        return this == GC ? Scheme.GC : Scheme.OT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
