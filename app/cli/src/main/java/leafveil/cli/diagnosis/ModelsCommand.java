package leafveil.cli.diagnosis;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import leafveil.cli.output.JsonOutput;
import leafveil.common.wording.Formats;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.ModelSpec;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.spec.Taxonomy;
import leafveil.models.zoo.Zoo;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "models", description = "List the shipped models.")
public final class ModelsCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Option(names = "--json", description = "Print one JSON object for each model.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        for (String name : Zoo.ALL) {
            ModelSpec spec = Zoo.open(name).spec(OutputPolicy.EXPLAIN);
            ModelMetadata metadata = spec.metadata();
            var taxonomy = new Taxonomy(metadata);
            if (json) {
                out.println(JsonOutput.model(spec));
            } else {
                out.printf(
                        spec.isExact()
                                ? "%s: a %s network for %s, with %s ReLUs%n"
                                : "%s: an %s for %s, with %s ReLUs, whose private scores are approximate%n",
                        metadata.name(),
                        metadata.family(),
                        String.join(", ", taxonomy.crops()),
                        Formats.count(spec.relus()));
                taxonomy.taxa().stream()
                        .filter(taxon -> !taxon.label().equals(Taxonomy.UNKNOWN))
                        .forEach(taxon -> out.println("  "
                                + (taxonomy.crops().size() > 1 && taxon.isNamed()
                                        ? taxon.qualifiedName()
                                        : taxon.label())));
            }
        }
        return ExitCode.OK;
    }
}
