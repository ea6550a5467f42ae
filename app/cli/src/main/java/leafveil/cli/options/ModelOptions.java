package leafveil.cli.options;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.ClearModel;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.session.ModelListing;
import leafveil.protocol.delphi.client.BackendChoice;
import leafveil.server.ZooRegistry;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a model. */
public final class ModelOptions {
    @Option(
            names = "--model",
            paramLabel = "M",
            description = "A model's name or file, or a crop, to narrow the default model to. Default: " + Zoo.FIELD
                    + ", or a remote server's model with the most crops.")
    @Nullable
    public String model;

    @Option(
            names = "--backend",
            paramLabel = "B",
            description =
                    "How ReLUs are computed: gc, garbled circuits for a fast link, or ot, for a slow one. Default: auto, which measures the link.")
    public BackendChoice backend = BackendChoice.AUTO;

    @Option(
            names = "--release",
            paramLabel = "POLICY",
            description =
                    "What a local model gives away: label; scores, rounded; explain, which adds a heat map; or exact, with unrounded scores. Default: explain.")
    @Nullable
    OutputPolicy policy;

    String modelOr(String otherwise) {
        return Objects.requireNonNullElse(model, otherwise);
    }

    public OutputPolicy policyOr(OutputPolicy otherwise) {
        return Objects.requireNonNullElse(policy, otherwise);
    }

    /**
     * The crop to look for among the shipped models, or an empty string for any. Empty where the user named one model.
     */
    Optional<String> wantedOf(ZooRegistry shipped) throws IOException {
        String wanted = modelOr("");
        return ModelListing.find(shipped.listings(), wanted)
                .filter(listing -> !listing.name().equals(wanted))
                .map(_ -> wanted);
    }

    /** Whether the default model may answer, so that its backbone is worth loading early. */
    boolean mayNeedBackbone() {
        return !Zoo.LABORATORY.contains(modelOr("")) && !Zoo.ENCODER.equals(model);
    }

    public ClearModel load() throws IOException {
        var shipped = new ZooRegistry(OutputPolicy.EXPLAIN);
        return shipped.model(wantedOf(shipped).isPresent() ? Zoo.FIELD : modelOr(Zoo.FIELD));
    }
}
