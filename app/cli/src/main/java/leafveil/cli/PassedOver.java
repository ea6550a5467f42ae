package leafveil.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import leafveil.images.PhotoFiles;
import picocli.CommandLine.Model.CommandSpec;

/** Tells the user which files in folders of labelled photos are no photos. */
final class PassedOver {
    private PassedOver() {}

    static void report(CommandSpec spec, List<Path> folders) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            files.addAll(PhotoFiles.search(folder).passedOver());
        }
        spec.commandLine().getErr().printf("%s", Text.passedOver(files));
    }
}
