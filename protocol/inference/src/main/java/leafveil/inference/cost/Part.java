package leafveil.inference.cost;

/** The things that a layer's cost is made of. */
public enum Part {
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

    Part(String technique, boolean online) {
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
