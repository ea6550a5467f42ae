package leafveil.server;

import java.io.IOException;
import java.util.List;
import leafveil.inference.ServedModel;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;

/** The models that a server offers. */
public interface Shelf {
    List<Listing> listings() throws IOException;

    /** Takes the name in one of the listings. */
    ServedModel open(String name) throws IOException;

    /** Whether a model that was opened is still the one on offer. */
    default boolean isCurrent(String name, ServedModel model) {
        return true;
    }

    static Shelf of(Model model, Release release) {
        var served = new ServedModel(model, release);
        Identity identity = model.plan().identity();
        return new Shelf() {
            @Override
            public List<Listing> listings() {
                return List.of(new Listing(identity.name(), identity.crop()));
            }

            @Override
            public ServedModel open(String name) {
                return served;
            }
        };
    }
}
