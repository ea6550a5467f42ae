package leafveil.sdk.inference;

import java.util.List;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.ModelListing;

/** What the user asked for matches none of the server's models, or, with {@link ErrorCode#NO_CROP}, not just one. */
public final class ModelNotOfferedException extends ServerException {
    public final String wanted;
    public final transient List<ModelListing> offered;

    ModelNotOfferedException(ErrorCode code, String wanted, List<ModelListing> offered) {
        super(code);
        this.wanted = wanted;
        this.offered = offered;
    }
}
