package leafveil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.concurrent.Callable;
import leafveil.client.Wording;
import leafveil.desktop.Desktop;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The entry point. The exit status is 0, 1 where an input or the connection failed, or 2 for wrong usage. */
@Command(
        name = "leafveil",
        description = {
            "Diagnoses a leaf without the server seeing the photo, or the client seeing the model.",
            "With no command, opens the window."
        },
        synopsisSubcommandLabel = "[COMMAND]",
        subcommands = {
            DiagnoseCommand.class,
            PrepareCommand.class,
            DemoCommand.class,
            ModelsCommand.class,
            BackboneCommand.class,
            BenchCommand.class,
            EvalCommand.class,
            ServeCommand.class,
            InviteCommand.class,
            AccountsCommand.class,
            LimitCommand.class,
            RevokeCommand.class,
            UsageCommand.class
        })
public final class Main implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        // Reading the commands takes a fifth of a second, which the window need not wait for.
        if (args.length == 0 && Desktop.open()) {
            System.exit(ExitCode.OK);
        }
        // A Windows console has its own code page. Files and pipes get UTF-8 everywhere.
        Charset charset = System.getProperty("os.name").startsWith("Windows") && TerminalProgress.isTerminal()
                ? System.out.charset()
                : UTF_8;
        System.exit(run(new PrintWriter(System.out, true, charset), new PrintWriter(System.err, true, charset), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        try {
            return withStudio(new CommandLine(new Main()))
                    .setOut(out)
                    .setErr(err)
                    // A photo may be called @home.jpg.
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((wrong, _) -> wrongUsage(wrong, err))
                    .setExecutionExceptionHandler((failure, _, _) -> failed(failure, err))
                    .execute(args);
        } catch (OutOfMemoryError | LinkageError failure) {
            return failed(failure, err);
        }
    }

    /** The installed app leaves out the modules that make models. */
    private static CommandLine withStudio(CommandLine commands) {
        if (Main.class.getResource("/leafveil/models/training/Training.class") != null) {
            return commands.addSubcommand(SearchCommand.class)
                    .addSubcommand(TrainCommand.class)
                    .addSubcommand(ImportCommand.class);
        }
        return commands.addSubcommand(new StudioCommand());
    }

    private static int wrongUsage(ParameterException wrong, PrintWriter err) {
        err.println("leafveil: " + Wording.cause(wrong));
        err.println("Try '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private static int failed(Throwable failure, PrintWriter err) {
        err.println("leafveil: " + Wording.cause(failure));
        return ExitCode.SOFTWARE;
    }

    @Override
    public Integer call() {
        spec.commandLine().getErr().println("There is no display to open a window on, so here is the demo.");
        return spec.commandLine().execute("demo");
    }
}
