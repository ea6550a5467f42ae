package leafveil.inference.wire;

import java.io.IOException;
import leafveil.crypto.InvalidMessageException;

/** Why a server gave no answer. A server names those with a code above zero. */
public enum Trouble {
    UNREACHABLE(-1, true, "cannot connect to the server"),
    BROKEN(-1, true, "the connection broke"),
    WRONG_KEY(-1, false, "the server's key is not the one expected"),
    OTHER_VERSION(-1, false, "the server speaks another protocol"),
    WRONG_TOKEN(1, false, "the server did not accept this client's token"),
    NO_SUCH_MODEL(2, false, "the server has no such model"),
    STALE_TICKET(3, true, "the server no longer knows the ticket");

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
