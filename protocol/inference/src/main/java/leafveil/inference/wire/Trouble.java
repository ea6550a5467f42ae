package leafveil.inference.wire;

import java.io.IOException;
import java.util.Locale;
import leafveil.crypto.InvalidMessageException;

/** Why a server gave no answer. A server names those with a code above zero. */
public enum Trouble {
    UNREACHABLE(-1, true, "cannot connect to the server"),
    SILENT(-1, true, "the server does not answer"),
    BROKEN(-1, true, "the connection broke"),
    WRONG_KEY(-1, false, "the server's key is not the one expected"),
    OTHER_VERSION(-1, false, "the server speaks another protocol"),
    WRONG_TOKEN(1, false, "the server did not accept this client's token"),
    NO_CROP(-1, false, "the server has a model for each crop; choose one"),
    NO_SUCH_MODEL(2, false, "the server has no such model"),
    STALE_TICKET(3, true, "the server no longer knows the ticket"),
    REVOKED(4, false, "this invite has been revoked; ask the company for a new one"),
    BUSY(5, true, "the server is busy; try again in a moment"),
    TOO_FAST(6, true, "this account has reached its limit for one minute; try again shortly"),
    QUOTA(
            7,
            true,
            "this account has used its diagnoses for today, which ends at midnight UTC; prepared ones still work"),
    /** The model was replaced, or the server is stopping. */
    RECONNECT(8, true, "the server asks for a new connection");

    static final byte NONE = 0;

    private final byte code;
    private final boolean passes;
    private final String words;

    Trouble(int code, boolean passes, String words) {
        this.code = (byte) code;
        this.passes = passes;
        this.words = words;
    }

    /** Whether trying again later can help. */
    public boolean passes() {
        return passes;
    }

    /** Whether the same request on the same connection is likely to be taken on within a minute. */
    public boolean isBrief() {
        return this == BUSY || this == TOO_FAST;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    byte code() {
        return code;
    }

    String words() {
        return words;
    }

    static void check(byte code) throws IOException {
        for (Trouble trouble : values()) {
            if (code > NONE && trouble.code == code) {
                throw new ServerException(trouble);
            }
        }
        if (code != NONE) {
            throw new InvalidMessageException("a refusal of an unknown kind");
        }
    }
}
