package leafveil.cli.server;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.Callable;
import leafveil.cli.output.JsonOutput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "usage", description = "Print a server's usage log: when, what, which model and who.")
public final class UsageCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    DataOptions data;

    @Option(names = "--since", paramLabel = "YYYY-MM-DD", description = "The first day, in UTC. Default: all.")
    LocalDate since = LocalDate.EPOCH;

    @Option(names = "--json", description = "Print one JSON object for each request.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        return data.withAccounts(accounts -> accounts.usage(
                since.atStartOfDay().toInstant(ZoneOffset.UTC),
                use -> out.println(
                        json
                                ? JsonOutput.use(use)
                                : "%-26s%-10s%s%s  %s"
                                        .formatted(
                                                use.time(),
                                                use.kind(),
                                                use.model(),
                                                use.crop().isEmpty() ? "" : " (" + use.crop() + ")",
                                                use.account()))));
    }
}
