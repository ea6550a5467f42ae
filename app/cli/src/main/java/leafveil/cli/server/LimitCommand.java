package leafveil.cli.server;

import java.io.IOException;
import java.util.concurrent.Callable;
import leafveil.cli.options.UsageErrors;
import leafveil.server.company.Limits;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "limit", description = "Change an account's limits.")
public final class LimitCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    DataOptions data;

    @Mixin
    LimitOptions limits;

    @Option(names = "--resume", description = "Lift the suspension that followed a failed check.")
    boolean resume;

    @Parameters(paramLabel = "NAME", description = "The account.")
    String name;

    @Override
    public Integer call() throws IOException {
        if (!limits.isGiven() && !resume) {
            throw new ParameterException(
                    command.commandLine(), "give --per-day, --per-minute, --trusted, --no-trusted or --resume");
        }
        UsageErrors.checked(command, () -> limits.over(Limits.DEFAULT));
        return data.withAccounts(accounts -> {
            accounts.limit(name, limits::over);
            if (resume) {
                accounts.resume(name);
            }
            command.commandLine().getOut().println("Changed the limits of " + name + ".");
        });
    }
}
