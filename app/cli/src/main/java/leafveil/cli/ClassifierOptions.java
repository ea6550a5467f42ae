package leafveil.cli;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import leafveil.client.Classifier;
import leafveil.client.FeatureExtractors;
import leafveil.client.ModelChoice;
import leafveil.models.plan.Release;
import leafveil.models.plan.Taxonomy;
import leafveil.models.weights.ClearModel;
import leafveil.server.ZooShelf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of the commands that ask a model about photos, in private or in the clear. */
final class ClassifierOptions {
    /** A command's work; it returns the exit status. */
    interface Work {
        int run(Classifier classifier) throws IOException;
    }

    @Mixin
    ServerOptions server = new ServerOptions();

    @Option(names = "--clear", description = "Run the model without cryptography, as only its owner can.")
    boolean clear;

    @Option(
            names = "--crop",
            paramLabel = "CROP",
            description = "Narrow a model of several crops to this one. The server does not learn it.")
    @Nullable
    String crop;

    /** The crop that the user named, in either way, or nothing. */
    String cropFor(Classifier classifier) throws IOException {
        List<String> crops = new Taxonomy(classifier.terms().identity()).crops();
        if (crop != null && !crops.contains(crop)) {
            throw new IOException("the model has no crop '" + crop + "'; it has " + String.join(", ", crops));
        }
        return Objects.requireNonNullElse(crop, classifier.wanted());
    }

    int withClassifier(CommandSpec spec, boolean withTickets, Work work) throws IOException {
        server.check(spec);
        if (server.options.mayNeedBackbone()) {
            FeatureExtractors.preloadBackbone();
        }
        if (!clear) {
            return server.connected(spec, withTickets, Objects.requireNonNullElse(crop, ""), work::run);
        }
        if (server.invite != null) {
            throw new ParameterException(
                    spec.commandLine(), "--clear needs the model itself, so it cannot go with --invite");
        }
        Release release = server.options.releaseOr(Release.EXPLAIN);
        var shipped = new ZooShelf(release);
        Optional<String> wanted = server.options.wantedOf(shipped);
        if (wanted.isEmpty()) {
            ClearModel model = shipped.model(server.options.modelOr(""));
            return work.run(new ClearClassifier(model, model.profile(release), "", ""));
        }
        ModelChoice choice = ModelChoice.of(shipped.listings(), wanted.get());
        ClearModel model = shipped.model(choice.model().name());
        return work.run(new ClearClassifier(model, model.profile(release), wanted.get(), choice.notice()));
    }
}
