package leafveil.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import leafveil.client.PrivateClassifier;
import leafveil.client.Supply;
import leafveil.client.Wording;
import leafveil.inference.ticket.TicketFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "prepare",
        description = "Do the heavy part of some diagnoses ahead, so that they are quick on a slow link.")
final class PrepareCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ServerOptions server;

    @Option(names = "--count", required = true, paramLabel = "N", description = "How many to add.")
    int count;

    @Option(names = "--dry-run", description = "Show the size and how many are ready, and make none.")
    boolean dryRun;

    @Override
    public Integer call() throws IOException {
        server.check(spec);
        if (count < 1 || count > Supply.MAX_COUNT) {
            throw new ParameterException(spec.commandLine(), "--count must be 1 to " + Supply.MAX_COUNT);
        }
        return server.connected(spec, true, "", this::prepare);
    }

    private int prepare(PrivateClassifier classifier) throws IOException {
        Supply supply = classifier.supply();
        try (var progress = new TerminalProgress(spec.commandLine().getErr())) {
            if (!supply.possible()) {
                classifier.requireRoomFor(count);
            }
            progress.note("Preparing %d takes %s on disk, and about %s of traffic."
                    .formatted(
                            count,
                            Wording.size(count * supply.diskBytes()),
                            Wording.size(count * supply.trafficBytes())));
            if (dryRun && count > Math.min(supply.leftToday(), supply.room())) {
                progress.note(
                        "The server would take only " + Math.min(supply.leftToday(), supply.room()) + " more now.");
            } else {
                classifier.requireRoomFor(count);
            }
            for (int made = 0; made < count && !dryRun; made++) {
                try {
                    classifier.prepare();
                } catch (IOException e) {
                    throw new IOException("made " + made + " of " + count + ", and then " + Wording.cause(e), e);
                }
                progress.advanced("Preparing", made + 1, count);
            }
            if (!dryRun) {
                progress.note("Made " + count + ".");
            }
        }
        spec.commandLine()
                .getOut()
                .printf(
                        "Ready for %s: %d. Each keeps for %d days.%n",
                        classifier.terms().identity().name(),
                        classifier.supply().ready(),
                        TicketFolder.LIFETIME.toDays());
        return ExitCode.OK;
    }
}
