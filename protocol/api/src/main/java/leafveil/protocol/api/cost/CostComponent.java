package leafveil.protocol.api.cost;

/** The components of a layer's cost. */
public enum CostComponent {
    OFFLINE_HE("HE", false),
    OFFLINE_OT("OT", false),
    OFFLINE_GC("GC", false),
    ONLINE_SS("SS", true),
    ONLINE_GC("GC", true),
    ONLINE_GMW("GMW", true),
    ONLINE_HE("HE", true),
    ONLINE_REFRESH("refresh", true);

    private final String technique;
    private final boolean online;

    CostComponent(String technique, boolean online) {
        this.technique = technique;
        this.online = online;
    }

    /** Its name in a table. */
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
