package leafveil.sdk.inference;

import java.io.IOException;
import leafveil.protocol.api.session.ModelListing;

/** A laboratory model answers in place of the usual one, whose feature extractor failed to load with {@code cause}. */
public record Fallback(ModelListing used, ModelListing usual, IOException cause) {}
