package leafveil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import leafveil.client.Wording;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Release;
import leafveil.models.plan.Taxonomy;
import leafveil.models.zoo.Zoo;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "models", description = "List the shipped models.")
final class ModelsCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", description = "Print one JSON object for each model.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        for (String name : Zoo.ALL) {
            Profile plan = Zoo.open(name).profile(Release.EXPLAIN);
            Identity identity = plan.identity();
            var taxonomy = new Taxonomy(identity);
            if (json) {
                out.println(Json.model(plan));
            } else {
                out.printf(
                        plan.isExact()
                                ? "%s: a %s network for %s, with %s ReLUs%n"
                                : "%s: an %s for %s, with %s ReLUs, whose private scores are approximate%n",
                        identity.name(),
                        identity.family(),
                        String.join(", ", taxonomy.crops()),
                        Wording.count(plan.relus()));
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
