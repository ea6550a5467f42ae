package leafveil.server;

import java.io.IOException;
import java.util.List;
import leafveil.inference.Served;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;

/** The models that a server offers. */
public interface Shelf {
    List<Listing> listings() throws IOException;

    /** Takes the name in one of the listings. */
    Served open(String name) throws IOException;

    /** Whether a model that was opened is still the one on offer. */
    default boolean isCurrent(String name, Served model) {
        return true;
    }

    static Shelf of(ClearModel model, Release release) {
        Served served = Serving.of(model, release);
        Identity identity = model.identity();
        return new Shelf() {
            @Override
            public List<Listing> listings() {
                return List.of(Listing.of(identity, true));
            }

            @Override
            public Served open(String name) {
                return served;
            }
        };
    }
}
