package leafveil.cli.output;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import leafveil.images.folders.PhotoFiles;
import picocli.CommandLine.Model.CommandSpec;

/** Tells the user which files in folders of labelled photos are no photos. */
public final class PassedOver {
    private PassedOver() {}

    public static void report(CommandSpec command, List<Path> folders) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : folders) {
            files.addAll(PhotoFiles.search(folder).passedOver());
        }
        command.commandLine().getErr().printf("%s", TextOutput.passedOver(files));
    }
}
