package leafveil.cli.diagnosis;

import java.io.IOException;
import java.util.concurrent.Callable;
import leafveil.cli.options.ServerOptions;
import leafveil.cli.output.TerminalProgress;
import leafveil.common.wording.Failures;
import leafveil.common.wording.Formats;
import leafveil.protocol.api.ticket.TicketFolder;
import leafveil.protocol.api.ticket.TicketStatus;
import leafveil.sdk.inference.PrivateClassifier;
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
public final class PrepareCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    ServerOptions server;

    @Option(names = "--count", required = true, paramLabel = "N", description = "How many to add.")
    int count;

    @Option(names = "--dry-run", description = "Show the size and how many are ready, and make none.")
    boolean dryRun;

    @Override
    public Integer call() throws IOException {
        server.check(command);
        if (count < 1 || count > TicketStatus.MAX_COUNT) {
            throw new ParameterException(command.commandLine(), "--count must be 1 to " + TicketStatus.MAX_COUNT);
        }
        return server.connected(command, true, "", this::prepare);
    }

    private int prepare(PrivateClassifier classifier) throws IOException {
        TicketStatus status = classifier.requirePreprocessing();
        try (var progress = new TerminalProgress(command.commandLine().getErr())) {

            progress.note("Preparing %d takes %s on disk, and about %s of traffic."
                    .formatted(
                            count,
                            Formats.size(count * status.diskBytes()),
                            Formats.size(count * status.trafficBytes())));
            if (dryRun && count > Math.min(status.leftToday(), status.room())) {
                progress.note(
                        "The server would take only " + Math.min(status.leftToday(), status.room()) + " more now.");
            } else {
                classifier.requireRoomFor(count);
            }
            for (int made = 0; made < count && !dryRun; made++) {
                try {
                    classifier.prepare();
                } catch (IOException e) {
                    throw new IOException("made " + made + " of " + count + ", and then " + Failures.describe(e), e);
                }
                progress.advanced("Preparing", made + 1, count);
            }
            if (!dryRun) {
                progress.note("Made " + count + ".");
            }
        }
        command.commandLine()
                .getOut()
                .printf(
                        "Ready for %s: %d. Each keeps for %d days.%n",
                        classifier.spec().metadata().name(),
                        classifier.requirePreprocessing().ready(),
                        TicketFolder.LIFETIME.toDays());
        return ExitCode.OK;
    }
}
