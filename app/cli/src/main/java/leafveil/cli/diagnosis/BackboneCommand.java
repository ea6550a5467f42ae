package leafveil.cli.diagnosis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import leafveil.cli.output.TerminalProgress;
import leafveil.models.backbone.BackboneStore;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "backbone",
        description = {
            "Fetch, check and convert the pretrained backbone, unless that is done, and print where it is.",
            "It comes from HF_ENDPOINT, or else from huggingface.co."
        })
public final class BackboneCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Option(
            names = "--from",
            paramLabel = "DIR",
            description = "Take facebook/dinov2-base's model.safetensors from this folder. Default: LEAFVEIL_BACKBONE.")
    @Nullable
    Path from;

    @Override
    public Integer call() throws IOException {
        BackboneStore usual = BackboneStore.standard();
        BackboneStore store = from == null ? usual : new BackboneStore(usual.folder(), from, usual.hub());
        Path graph;
        try (var progress = new TerminalProgress(command.commandLine().getErr())) {
            graph = store.fetch(progress);
        }
        command.commandLine().getOut().println(graph);
        return ExitCode.OK;
    }
}
