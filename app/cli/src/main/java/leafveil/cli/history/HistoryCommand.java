package leafveil.cli.history;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import leafveil.common.Home;
import leafveil.common.wording.Formats;
import leafveil.models.zoo.Zoo;
import leafveil.records.export.RecordJson;
import leafveil.records.history.HistoryDatabase;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.Records;
import leafveil.records.photos.Place;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "history", description = "List the saved photos, a leaf a line, the latest first.")
public final class HistoryCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Mixin
    FilterOptions chosen;

    @Option(names = "--json", description = "Print one JSON object for each leaf.")
    boolean json;

    @Option(names = "--no-places", description = "Leave out where the photos were taken.")
    boolean noPlaces;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        try (var database = new HistoryDatabase(Home.standard().history())) {
            var records = new Records(database);
            records.fillInUrgencies(Zoo::metadataOf);
            int listed = records.forEach(
                    chosen.filter(),
                    leaf -> out.print((json ? RecordJson.of(leaf, !noPlaces) : line(leaf)) + System.lineSeparator()));
            if (listed == 0) {
                command.commandLine().getErr().println("There are no such records. 'diagnose --save' adds some.");
            }
        }
        if (out.checkError()) {
            throw new IOException("cannot write to standard output");
        }
        return ExitCode.OK;
    }

    private String line(LeafRecord leaf) {
        PlantDetails details = leaf.details();
        Place place = noPlaces ? null : leaf.place();
        String result = switch (leaf.outcome()) {
            case SICK, HEALTHY -> leaf.crop() + " " + leaf.label() + (leaf.confirmed() ? " (confirmed)" : "");
            case UNSURE -> "unsure: " + leaf.crop() + " " + leaf.label() + "?";
            case NO_DIAGNOSIS -> "no diagnosis";
        };
        return Formats.oneLine("%s  %-16s  %-18s  %-34s  %s"
                .formatted(
                        details.date(),
                        details.field().isEmpty() ? "-" : details.field(),
                        leaf.name(),
                        result,
                        (place == null
                                        ? ""
                                        : Place.rounded(place.latitude()) + ", " + Place.rounded(place.longitude())
                                                + "  ")
                                + String.join(" / ", details.note().lines().toList()))
                .stripTrailing());
    }
}
