package leafveil.cli;

import java.io.IOException;
import java.util.Objects;
import leafveil.client.BackendChoice;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.zoo.Zoo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a model. */
final class ModelOptions {
    @Option(
            names = "--model",
            paramLabel = "M",
            description = "A model's name, a crop, or a model file. Default: " + Zoo.DEFAULT
                    + ", or a remote server's first model.")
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

    ClearModel load() throws IOException {
        return Zoo.open(modelOr(Zoo.DEFAULT));
    }
}
