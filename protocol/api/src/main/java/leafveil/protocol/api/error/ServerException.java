package leafveil.protocol.api.error;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure to get an answer from a server, of a kind that a user can act on. Subclasses add the details. */
public class ServerException extends IOException {
    private final ErrorCode code;

    public ServerException(ErrorCode code) {
        this(code, null);
    }

    public ServerException(ErrorCode code, @Nullable Throwable cause) {
        super(code.toString(), cause);
        this.code = code;
    }

    public final ErrorCode code() {
        return code;
    }
}
