package leafveil.cli.training;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import leafveil.cli.options.UsageErrors;
import leafveil.cli.output.PassedOver;
import leafveil.cli.output.TerminalProgress;
import leafveil.common.wording.Formats;
import leafveil.models.backbone.BackboneFeatures;
import leafveil.models.families.Architecture;
import leafveil.models.families.ArchitectureFile;
import leafveil.models.families.Family;
import leafveil.models.families.Sphynx;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.training.search.Search;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "search",
        sortOptions = false,
        description = {
            "Search for a network within a budget of ReLUs, and write an architecture file for train.",
            "Run the same command again to go on after an interruption."
        })
final class SearchCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(index = "0", paramLabel = "sphynx|seesaw", description = "The family to search in.")
    Family family;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "DATA", description = PhotoOptions.DATA)
    List<Path> folders;

    @Option(names = "--relus", paramLabel = "BUDGET", required = true, description = "The most ReLUs that it may have.")
    int budget;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "The architecture file. Default: CROP-FAMILY.architecture.")
    @Nullable
    Path out;

    @Option(
            names = "--epochs",
            paramLabel = "N",
            description = "For each part of the search. Default: ${DEFAULT-VALUE}.")
    int epochs = 4;

    @Mixin
    PhotoOptions data = new PhotoOptions();

    @Override
    public Integer call() throws IOException {
        Search search = UsageErrors.checked(command, () -> new Search(family, budget, epochs, data.seed));
        Path file = out != null ? out : Path.of(data.crop(folders) + "-" + family + ArchitectureFile.EXTENSION);
        Optional<String> needsLeafGrid = family == Family.SPHYNX && budget <= Sphynx.MAX_FLAT_RELUS
                ? Optional.empty()
                : Optional.of(family + " with " + Formats.count(budget) + " ReLUs");
        boolean onBackbone = UsageErrors.checked(command, () -> FeatureKind.of(data.features, needsLeafGrid))
                == FeatureKind.BACKBONE;
        PassedOver.report(command, folders);
        Architecture found;
        try (var progress = new TerminalProgress(command.commandLine().getErr())) {
            found = onBackbone
                    ? search.run(data.sets(folders), file, progress)
                    : search.run(UsageErrors.checked(command, () -> data.photos(folders)), file, progress);
        }
        PrintWriter report = command.commandLine().getOut();
        found.lines().forEach(line -> report.println("  " + line));
        report.printf(
                "Wrote %s, with %s ReLUs. Give it to train with --architecture.%n",
                file, Formats.count(found.relus(onBackbone ? BackboneFeatures.GRID : LeafGridSpec.SHAPE)));
        return ExitCode.OK;
    }
}
