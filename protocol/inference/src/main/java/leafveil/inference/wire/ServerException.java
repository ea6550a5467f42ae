package leafveil.inference.wire;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure to get an answer from a server, of a kind that a user can act on. */
public final class ServerException extends IOException {
    private final Trouble trouble;

    public ServerException(Trouble trouble) {
        this(trouble, trouble.words(), null);
    }

    public ServerException(Trouble trouble, @Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
        this.trouble = trouble;
    }

    public Trouble trouble() {
        return trouble;
    }
}
