package leafveil.cli.history;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.Callable;
import leafveil.cli.output.TerminalProgress;
import leafveil.cli.output.TextOutput;
import leafveil.common.Home;
import leafveil.common.wording.Formats;
import leafveil.common.wording.Language;
import leafveil.records.export.Exports;
import leafveil.records.history.HistoryDatabase;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "dataset", description = "Write the confirmed photos, without EXIF, as class folders that train reads.")
public final class DatasetCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    FilterOptions chosen;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new or empty folder.")
    Path out;

    @Override
    public Integer call() throws IOException {
        var options = new Exports.Options(Language.ENGLISH, false, LocalDate.now(ZoneId.systemDefault()));
        int photos;
        try (var database = new HistoryDatabase(Home.standard().history());
                var progress = new TerminalProgress(command.commandLine().getErr())) {
            photos = new Exports(database, options).classFolders(chosen.filter(), out, progress);
        }
        command.commandLine()
                .getOut()
                .printf("Wrote %s to %s.%n", TextOutput.photos(photos), Formats.oneLine(out.toString()));
        return ExitCode.OK;
    }
}
