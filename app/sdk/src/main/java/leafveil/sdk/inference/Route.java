package leafveil.sdk.inference;

import leafveil.protocol.api.session.Endpoint;
import leafveil.protocol.delphi.client.BackendChoice;

/**
 * How to reach a server, and which back end to use.
 *
 * @param embedded whether it runs in this process, so that there is no link to measure
 */
public record Route(Endpoint server, boolean embedded, BackendChoice choice) {
    public static Route remote(Endpoint server, BackendChoice choice) {
        return new Route(server, false, choice);
    }

    public static Route embedded(Endpoint server, BackendChoice choice) {
        return new Route(server, true, choice);
    }
}
