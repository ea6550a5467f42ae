package leafveil.server;

import leafveil.inference.Served;
import leafveil.inference.ServedModel;
import leafveil.inference.encoder.ServedEncoder;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.weights.Model;
import leafveil.models.weights.encoder.Encoder;

/** Picks the protocol for a model. */
public final class Serving {
    private Serving() {}

    /** Throws {@link IllegalArgumentException} for a model that cannot be served safely, or not under this policy. */
    public static Served of(ClearModel model, Release release) {
        return model instanceof Encoder encoder
                ? new ServedEncoder(encoder, release)
                : new ServedModel((Model) model, release);
    }
}
