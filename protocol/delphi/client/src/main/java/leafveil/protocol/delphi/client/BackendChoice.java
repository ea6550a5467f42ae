package leafveil.protocol.delphi.client;

import java.util.List;
import java.util.Locale;
import leafveil.protocol.delphi.circuits.Backend;

/** Which back end the user wants. */
public enum BackendChoice {
    /**
     * Spends any ticket that there is. Otherwise picks {@code gc} on a local network, and the quicker one elsewhere.
     */
    AUTO(Backend.OT, Backend.GC),
    GC(Backend.GC),
    OT(Backend.OT);

    @SuppressWarnings("ImmutableEnumChecker") // It is unmodifiable.
    private final List<Backend> allowed;

    BackendChoice(Backend... allowed) {
        this.allowed = List.of(allowed);
    }

    List<Backend> allowed() {
        return allowed;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
