package leafveil.sdk.inference;

import java.io.IOException;

/** Tickets were asked for that cannot be made. None has been. */
public final class CannotPrepareException extends IOException {
    public enum Reason {
        NO_PREPROCESSING,
        MODEL_TOO_LARGE,
        /** The amounts are diagnoses left today. */
        QUOTA,
        /** The amounts are tickets that the server would keep. */
        SERVER_SPACE,
        /** The amounts are bytes on this computer. */
        DISK_SPACE
    }

    public final Reason reason;
    public final long needed;
    public final long available;

    CannotPrepareException(Reason reason, long needed, long available) {
        super(reason.name());
        this.reason = reason;
        this.needed = needed;
        this.available = available;
    }

    static void require(Reason reason, long needed, long available) throws CannotPrepareException {
        if (needed > available) {
            throw new CannotPrepareException(reason, needed, available);
        }
    }
}
