package leafveil.protocol.api.error;

import java.util.Locale;
import leafveil.protocol.api.channel.WireCode;

/** Why a server gave no answer. */
public enum ErrorCode implements WireCode {
    UNREACHABLE(true),
    TIMEOUT(true),
    BROKEN(true),
    WRONG_KEY(false),
    OTHER_VERSION(false),
    /** The server has only models for single crops, and the client has named none. */
    NO_CROP(false),
    WRONG_TOKEN(1, false),
    NO_SUCH_MODEL(2, false),
    STALE_TICKET(3, true),
    REVOKED(4, false),
    BUSY(5, true),
    TOO_FAST(6, true),
    QUOTA(7, true),
    /** The model was replaced, or the server is stopping. */
    RECONNECT(8, true),
    /** The account has failed a check, now or before. */
    SUSPENDED(9, false),
    /** The request cannot be checked, and the account is not trusted. */
    NOT_TRUSTED(10, false);

    /** The code of an accepted request. */
    public static final byte NONE = 0;

    private final int code;
    private final boolean isTransient;

    /** An error that the client finds itself, and that no byte on the wire stands for. */
    ErrorCode(boolean isTransient) {
        this(-1, isTransient);
    }

    ErrorCode(int code, boolean isTransient) {
        this.code = code;
        this.isTransient = isTransient;
    }

    @Override
    public int code() {
        return code;
    }

    /** Whether trying again later can help. */
    public boolean isTransient() {
        return isTransient;
    }

    /** Whether the same request on the same connection is likely to be accepted within a minute. */
    public boolean isBrief() {
        return this == BUSY || this == TOO_FAST;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
