package leafveil.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import leafveil.client.Home;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.client.TicketStock;
import leafveil.client.Wording;
import leafveil.inference.wire.Endpoint;
import leafveil.inference.wire.Invite;
import leafveil.inference.wire.Trouble;
import leafveil.models.plan.Release;
import leafveil.server.EmbeddedServer;
import leafveil.server.Shelf;
import leafveil.server.ZooShelf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that say which server and model to use, and the way to them. */
final class ServerOptions {
    /** A command's work; it returns the exit status. */
    interface Work {
        int run(PrivateClassifier classifier) throws IOException;
    }

    @Mixin
    ModelOptions options = new ModelOptions();

    @Option(
            names = "--invite",
            paramLabel = "FILE",
            description = "Use the server that this file names, not the embedded one.")
    @Nullable
    Path invite;

    /** {@code withTickets} lets the work make and spend the user's tickets. {@code crop} picks a remote model where none is named. */
    int connected(CommandSpec spec, boolean withTickets, String crop, Work work) throws IOException {
        Home home = Home.standard();
        Set<Trouble> said = EnumSet.noneOf(Trouble.class);
        if (invite != null) {
            Endpoint endpoint = Invite.read(invite);
            try (var classifier = new PrivateClassifier(
                    Route.remote(endpoint, options.backend),
                    options.modelOr(crop),
                    withTickets ? TicketStock.of(home, endpoint) : null)) {
                return work.run(classifier.patient(refusal -> {
                    if (said.add(refusal.trouble())) {
                        spec.commandLine()
                                .getErr()
                                .println("Waiting, as " + Wording.cause(refusal).replaceFirst(";.*", "."));
                    }
                }));
            }
        }
        Release release = options.releaseOr(Release.EXPLAIN);
        var shipped = new ZooShelf(release);
        Optional<String> wanted = options.wantedOf(shipped);
        Shelf shelf = wanted.isPresent() ? shipped : Shelf.of(shipped.model(options.modelOr("")), release);
        try (EmbeddedServer server = new EmbeddedServer(shelf, home.serverTickets());
                var classifier = new PrivateClassifier(
                        Route.embedded(server.endpoint(), options.backend),
                        wanted.orElse(""),
                        withTickets ? TicketStock.embedded(home) : null)) {
            return work.run(classifier);
        }
    }

    void check(CommandSpec spec) {
        if (invite != null && options.release != null) {
            throw new ParameterException(
                    spec.commandLine(), "--release is the server's choice, so it cannot go with --invite");
        }
    }
}
