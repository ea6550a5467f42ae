package leafveil.cli;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import leafveil.client.BackendChoice;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.zoo.Zoo;
import leafveil.server.ZooShelf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a model. */
final class ModelOptions {
    @Option(
            names = "--model",
            paramLabel = "M",
            description = "A model's name or file, or a crop, to narrow the default model to. Default: " + Zoo.FIELD
                    + ", or a remote server's model with the most crops.")
    @Nullable
    String model;

    @Option(
            names = "--backend",
            paramLabel = "B",
            description =
                    "How ReLUs are computed: gc, garbled circuits for a fast link, or ot, for a slow one. Default: auto, which measures the link.")
    BackendChoice backend = BackendChoice.AUTO;

    @Option(
            names = "--release",
            paramLabel = "POLICY",
            description =
                    "What a local model gives away: label, scores or explain, which adds a heat map. Default: explain.")
    @Nullable
    Release release;

    String modelOr(String otherwise) {
        return Objects.requireNonNullElse(model, otherwise);
    }

    Release releaseOr(Release otherwise) {
        return Objects.requireNonNullElse(release, otherwise);
    }

    /** What to look for among the shipped models: a crop, or nothing. Empty where the user named one model. */
    Optional<String> wantedOf(ZooShelf shipped) throws IOException {
        String wanted = modelOr("");
        return Listing.find(shipped.listings(), wanted)
                .filter(listing -> !listing.name().equals(wanted))
                .map(_ -> wanted);
    }

    /** Whether the default model may answer, so that its backbone is worth loading early. */
    boolean mayNeedBackbone() {
        return !Zoo.LABORATORY.contains(modelOr("")) && !Zoo.ENCODER.equals(model);
    }

    ClearModel load() throws IOException {
        var shipped = new ZooShelf(Release.EXPLAIN);
        return shipped.model(wantedOf(shipped).isPresent() ? Zoo.FIELD : modelOr(Zoo.FIELD));
    }
}
