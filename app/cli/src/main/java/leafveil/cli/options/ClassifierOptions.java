package leafveil.cli.options;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Taxonomy;
import leafveil.models.weights.ClearModel;
import leafveil.sdk.inference.Classifier;
import leafveil.sdk.inference.FeatureExtractors;
import leafveil.sdk.inference.ModelChoice;
import leafveil.server.ZooRegistry;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of the commands that ask a model about photos, in private or in the clear. */
public final class ClassifierOptions {

    @Mixin
    public ServerOptions server = new ServerOptions();

    @Option(names = "--clear", description = "Run the model without cryptography, as only its owner can.")
    public boolean clear;

    @Option(
            names = "--crop",
            paramLabel = "CROP",
            description = "Narrow a model of several crops to this one. The server does not learn it.")
    @Nullable
    String crop;

    /** The crop that the user named with --crop or --model, or an empty string. */
    public String cropFor(Classifier classifier) throws IOException {
        List<String> crops = new Taxonomy(classifier.spec().metadata()).crops();
        if (crop != null && !crops.contains(crop)) {
            throw new IOException("the model has no crop '" + crop + "'; it has " + String.join(", ", crops));
        }
        return Objects.requireNonNullElse(crop, classifier.wanted());
    }

    public int withClassifier(CommandSpec command, boolean withTickets, IOFunction<Classifier, Integer> work)
            throws IOException {
        server.check(command);
        if (server.options.mayNeedBackbone()) {
            FeatureExtractors.preloadBackbone();
        }
        if (!clear) {
            return server.connected(command, withTickets, Objects.requireNonNullElse(crop, ""), work::apply);
        }
        if (server.invite != null) {
            throw new ParameterException(
                    command.commandLine(), "--clear needs the model itself, so it cannot go with --invite");
        }
        OutputPolicy policy = server.options.policyOr(OutputPolicy.EXPLAIN);
        var shipped = new ZooRegistry(policy);
        Optional<String> wanted = server.options.wantedOf(shipped);
        if (wanted.isEmpty()) {
            ClearModel model = shipped.model(server.options.modelOr(""));
            return work.apply(new ClearClassifier(model, model.spec(policy), "", null));
        }
        ModelChoice choice = ModelChoice.of(shipped.listings(), wanted.get());
        ClearModel model = shipped.model(choice.model().name());
        return work.apply(new ClearClassifier(model, model.spec(policy), wanted.get(), choice.fallback()));
    }
}
