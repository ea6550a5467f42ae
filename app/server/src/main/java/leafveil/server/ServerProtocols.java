package leafveil.server;

import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.ClearModel;
import leafveil.models.weights.Model;
import leafveil.models.weights.encoder.Encoder;
import leafveil.protocol.api.ServerProtocol;
import leafveil.protocol.ckks.server.CkksServerProtocol;
import leafveil.protocol.delphi.server.DelphiServerProtocol;

/** Picks the protocol for a model. */
public final class ServerProtocols {
    private ServerProtocols() {}

    /** Throws {@link IllegalArgumentException} for a model that cannot be served under this policy. */
    public static ServerProtocol of(ClearModel model, OutputPolicy policy) {
        return model instanceof Encoder encoder
                ? new CkksServerProtocol(encoder, policy)
                : new DelphiServerProtocol((Model) model, policy);
    }
}
