package leafveil.server;

import java.io.IOException;
import java.time.Duration;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Trouble;

/** What a server reports as it works. Any thread may call it. */
public interface Events {
    Events NONE = new Events() {};

    default void served(String account, String model, Request.Kind kind, Duration took) {}

    /** The account is empty before it is known. */
    default void refused(String account, Trouble trouble) {}

    /** A client left, stalled or broke the protocol before its greeting or in the middle of a request. */
    default void dropped(String account, IOException cause) {}

    /** The server's own fault. */
    default void failed(Throwable cause) {
        System.err.println("leafveil: the server dropped a connection: " + cause);
    }
}
