package leafveil.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Stands in for the commands that the installed app leaves out. */
@Command(
        name = "train",
        aliases = {"search", "import"},
        description = "Not in the installed app: run these from Leafveil's source.")
final class MissingTrainingCommand implements Callable<Integer> {
    @Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        throw new IOException(
                "the installed app cannot train, search or import; run ./leafveil in a copy of its source");
    }
}
