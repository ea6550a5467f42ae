package leafveil.inference.cost;

import java.util.List;
import leafveil.inference.wire.Backend;

/** The things that a layer's cost is made of. */
public enum Part {
    OFFLINE_HE("HE", false),
    OFFLINE_OT("OT", false),
    OFFLINE_GC("GC", false),
    ONLINE_SS("SS", true),
    ONLINE_GC("GC", true),
    ONLINE_GMW("GMW", true);

    private final String technique;
    private final boolean online;

    Part(String technique, boolean online) {
        this.technique = technique;
        this.online = online;
    }

    /** Those that a back end has. */
    public static List<Part> of(Backend backend) {
        return switch (backend) {
            case GC -> List.of(OFFLINE_HE, OFFLINE_OT, OFFLINE_GC, ONLINE_SS, ONLINE_GC);
            case OT -> List.of(OFFLINE_HE, OFFLINE_OT, ONLINE_SS, ONLINE_GMW);
        };
    }

    /** Homomorphic encryption, oblivious transfer, garbled circuits, secret sharing or circuits on shares, for short. */
    public String technique() {
        return technique;
    }

    public boolean online() {
        return online;
    }

    public String phase() {
        return online ? "online" : "offline";
    }
}
