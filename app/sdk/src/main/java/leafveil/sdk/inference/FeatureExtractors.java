package leafveil.sdk.inference;

import java.io.IOException;
import java.util.concurrent.FutureTask;
import leafveil.images.input.FeatureExtractor;
import leafveil.images.input.FixedExtractor;
import leafveil.models.backbone.Backbone;
import leafveil.models.backbone.BackboneStore;

/** The extractors that are built in. A model can name one of these, and can make a client fetch or run nothing else. */
public final class FeatureExtractors {
    private FeatureExtractors() {}

    /** The exception says why it cannot be used. */
    public static FeatureExtractor named(String name) throws IOException {
        if (name.equals(Backbone.NAME)) {
            return Backbone.load(BackboneStore.standard());
        }
        return FixedExtractor.named(name).orElseThrow(() -> new UnknownExtractorException(name));
    }

    /** Starts loading the backbone, so that this overlaps other work. A failure shows when it is needed. */
    public static void preloadBackbone() {
        Thread.ofPlatform().daemon().start(new FutureTask<>(() -> named(Backbone.NAME)));
    }
}
