package leafveil.protocol.api.cost;

import java.util.List;
import java.util.Locale;

/** How an inference was computed: by either back end of DELPHI, under CKKS, or without cryptography. */
public enum Scheme {
    GC,
    OT,
    CKKS,
    CLEAR;

    /** Whether the server checks that the client follows the protocol. */
    public boolean isChecked() {
        return this == GC;
    }

    /** What its cost is made of. */
    public List<CostComponent> parts() {
        return switch (this) {
            case GC ->
                List.of(
                        CostComponent.OFFLINE_HE,
                        CostComponent.OFFLINE_OT,
                        CostComponent.OFFLINE_GC,
                        CostComponent.ONLINE_SS,
                        CostComponent.ONLINE_GC);
            case OT ->
                List.of(
                        CostComponent.OFFLINE_HE,
                        CostComponent.OFFLINE_OT,
                        CostComponent.ONLINE_SS,
                        CostComponent.ONLINE_GMW);
            case CKKS -> List.of(CostComponent.ONLINE_HE, CostComponent.ONLINE_REFRESH);
            case CLEAR -> List.of();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
