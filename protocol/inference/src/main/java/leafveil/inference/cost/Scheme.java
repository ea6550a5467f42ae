package leafveil.inference.cost;

import java.util.List;
import java.util.Locale;
import leafveil.inference.wire.Backend;

/** How a diagnosis was computed: by either back end of DELPHI, or under encryption alone. */
public enum Scheme {
    GC,
    OT,
    CKKS;

    public static Scheme of(Backend backend) {
        return switch (backend) {
            case GC -> GC;
            case OT -> OT;
        };
    }

    /** What its cost is made of. */
    public List<Part> parts() {
        return switch (this) {
            case GC -> List.of(Part.OFFLINE_HE, Part.OFFLINE_OT, Part.OFFLINE_GC, Part.ONLINE_SS, Part.ONLINE_GC);
            case OT -> List.of(Part.OFFLINE_HE, Part.OFFLINE_OT, Part.ONLINE_SS, Part.ONLINE_GMW);
            case CKKS -> List.of(Part.ONLINE_HE, Part.ONLINE_REFRESH);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
