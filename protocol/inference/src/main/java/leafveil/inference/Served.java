package leafveil.inference;

import java.io.IOException;
import leafveil.inference.ticket.TicketStore;
import leafveil.inference.wire.Channel;
import leafveil.inference.wire.Request;
import leafveil.inference.wire.Road;
import leafveil.models.plan.Profile;
import leafveil.models.weights.ClearModel;

/** A model made ready to serve, by either road. All its connections share it. */
public interface Served {
    /** The server's side of one connection. */
    interface Party {
        /** Throws a {@link leafveil.inference.wire.ServerException}, with nothing sent, for a request that is to be refused. */
        void serve(Request request) throws IOException;
    }

    ClearModel model();

    Profile profile();

    Road road();

    /** About the most memory that one request holds at a time. */
    long workingBytes(Request request);

    /** The memory that a connection holds from such a request on, beside the usual. */
    long keptBytes(Request request);

    /** Tells the client what is public of the model. */
    Party open(Channel channel, TicketStore tickets) throws IOException;
}
