package leafveil.client;

import java.io.IOException;
import java.util.function.Consumer;
import leafveil.inference.cost.Cost;
import leafveil.models.plan.Profile;
import org.jspecify.annotations.Nullable;

/** The client's side of the protocol on one connection. */
interface Conversation {
    Profile terms();

    /** For the tickets that {@link #prepare} would make. */
    Supply supply(@Nullable TicketStock stock) throws IOException;

    void prepare(TicketStock stock) throws IOException;

    Classifier.Result classify(int[] input, @Nullable TicketStock stock, @Nullable Consumer<Cost> watcher)
            throws IOException;
}
