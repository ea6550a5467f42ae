package leafveil.cli.history;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import leafveil.cli.options.UsageErrors;
import leafveil.cli.output.TerminalProgress;
import leafveil.cli.output.TextOutput;
import leafveil.common.Home;
import leafveil.common.wording.Formats;
import leafveil.common.wording.Language;
import leafveil.models.zoo.Zoo;
import leafveil.records.export.Exports;
import leafveil.records.history.Fields;
import leafveil.records.history.HistoryDatabase;
import leafveil.records.history.Records;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Write the saved photos as a grower's report, a table or a map layer.")
public final class ReportCommand implements Callable<Integer> {
    enum LanguageCode {
        EN,
        ES,
        PT
    }

    @Spec
    CommandSpec command;

    @Mixin
    FilterOptions chosen;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A .pdf, .csv or .geojson file.")
    Path out;

    @Option(names = "--no-places", description = "Leave out where the photos were taken.")
    boolean noPlaces;

    @Option(names = "--farm", paramLabel = "NAME", description = "The farm's name, which is kept for later reports.")
    @Nullable
    String farm;

    @Option(names = "--scout", paramLabel = "NAME", description = "The scout's name, which is kept too.")
    @Nullable
    String scout;

    @Option(names = "--language", paramLabel = "en|es|pt", description = "The PDF's language, if not the system's.")
    @Nullable
    LanguageCode language;

    @Override
    public Integer call() throws IOException {
        UsageErrors.checked(command, () -> Exports.Format.of(out));
        var options = new Exports.Options(
                language == null ? Language.system() : Language.of(Locale.of(language.name())),
                !noPlaces,
                LocalDate.now(ZoneId.systemDefault()));
        int photos;
        try (var database = new HistoryDatabase(Home.standard().history());
                var progress = new TerminalProgress(command.commandLine().getErr())) {
            new Records(database).fillInUrgencies(Zoo::metadataOf);
            var fields = new Fields(database);
            if (farm != null || scout != null) {
                Fields.Farm kept = fields.farm();
                fields.setFarm(UsageErrors.checked(
                        command,
                        () -> new Fields.Farm(
                                Objects.requireNonNullElse(farm, kept.name()),
                                Objects.requireNonNullElse(scout, kept.scout()))));
            }
            photos = new Exports(database, options).write(chosen.filter(), out, progress);
        }
        command.commandLine()
                .getOut()
                .printf("Wrote %s, of %s.%n", Formats.oneLine(out.toString()), TextOutput.photos(photos));
        return ExitCode.OK;
    }
}
