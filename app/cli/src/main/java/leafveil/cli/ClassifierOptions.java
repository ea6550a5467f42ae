package leafveil.cli;

import java.io.IOException;
import leafveil.client.Classifier;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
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

    int withClassifier(CommandSpec spec, boolean withTickets, Work work) throws IOException {
        server.check(spec);
        if (!clear) {
            return server.connected(spec, withTickets, work::run);
        }
        if (server.invite != null) {
            throw new ParameterException(
                    spec.commandLine(), "--clear needs the model itself, so it cannot go with --invite");
        }
        ClearModel model = server.options.load();
        return work.run(new ClearClassifier(model, model.profile(server.options.releaseOr(Release.EXPLAIN))));
    }
}
