package leafveil.cli.options;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import leafveil.common.Home;
import leafveil.common.wording.Failures;
import leafveil.models.spec.OutputPolicy;
import leafveil.protocol.api.error.ErrorCode;
import leafveil.protocol.api.session.Endpoint;
import leafveil.protocol.api.session.Invite;
import leafveil.protocol.api.ticket.TicketStock;
import leafveil.sdk.inference.PrivateClassifier;
import leafveil.sdk.inference.Route;
import leafveil.server.EmbeddedServer;
import leafveil.server.ModelRegistry;
import leafveil.server.ZooRegistry;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that choose a server and a model, and the connection to them. */
public final class ServerOptions {

    @Mixin
    public ModelOptions options = new ModelOptions();

    @Option(
            names = "--invite",
            paramLabel = "FILE",
            description = "Use the server that this file names, not the embedded one.")
    @Nullable
    Path invite;

    /** {@code withTickets} lets the work make and spend the user's tickets. {@code crop} picks a remote model where none is named. */
    public int connected(
            CommandSpec command, boolean withTickets, String crop, IOFunction<PrivateClassifier, Integer> work)
            throws IOException {
        Home home = Home.standard();
        Set<ErrorCode> said = EnumSet.noneOf(ErrorCode.class);
        if (invite != null) {
            Endpoint endpoint = Invite.read(invite);
            try (var classifier = new PrivateClassifier(
                    Route.remote(endpoint, options.backend),
                    options.modelOr(crop),
                    withTickets ? TicketStock.of(home.tickets(), endpoint) : null)) {
                return work.apply(classifier.retrying(refusal -> {
                    if (said.add(refusal.code())) {
                        command.commandLine()
                                .getErr()
                                .println("Waiting, as "
                                        + Failures.describe(refusal).replaceFirst(";.*", "."));
                    }
                }));
            }
        }
        OutputPolicy policy = options.policyOr(OutputPolicy.EXPLAIN);
        var shipped = new ZooRegistry(policy);
        Optional<String> wanted = options.wantedOf(shipped);
        ModelRegistry registry =
                wanted.isPresent() ? shipped : ModelRegistry.of(shipped.model(options.modelOr("")), policy);
        try (EmbeddedServer server = new EmbeddedServer(registry, home.serverTickets());
                var classifier = new PrivateClassifier(
                        Route.embedded(server.endpoint(), options.backend),
                        wanted.orElse(""),
                        withTickets ? TicketStock.embedded(home.tickets()) : null)) {
            return work.apply(classifier);
        }
    }

    public void check(CommandSpec command) {
        if (invite != null && options.policy != null) {
            throw new ParameterException(
                    command.commandLine(), "--release is the server's choice, so it cannot go with --invite");
        }
    }
}
