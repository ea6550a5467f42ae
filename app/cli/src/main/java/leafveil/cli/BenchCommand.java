package leafveil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import leafveil.client.BackendChoice;
import leafveil.client.Classifier;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.Scheme;
import leafveil.inference.ticket.TicketStore;
import leafveil.models.encoder.EncoderPlan;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Plan;
import leafveil.models.plan.Profile;
import leafveil.models.plan.Release;
import leafveil.models.weights.ClearModel;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.zoo.ReferenceNetwork;
import leafveil.models.zoo.Zoo;
import leafveil.server.EmbeddedServer;
import leafveil.server.Shelf;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        description = {
            "Time warm private diagnoses, checking each against the clear model.",
            "--model also takes 'reference', a plain network of 65,536 ReLUs."
        })
final class BenchCommand implements Callable<Integer> {
    private static final int WARM_UP_RUNS = 10;
    private static final int ENCODER_WARM_UP_RUNS = 2;
    private static final int MAX_RUNS = 10_000;
    private static final int LEAST_SIDE = 8;
    private static final int MAX_SIDE = 320;

    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions options;

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs. Default: 20, and 1 with --link.")
    @Nullable
    Integer wantedRuns;

    @Option(
            names = "--link",
            paramLabel = "MBIT:RTT_MS",
            description = "Shape the real traffic to this rate each way, and this round trip.")
    @Nullable
    String link;

    @Option(
            names = "--side",
            paramLabel = "PIXELS",
            description = "Of the reference network's input, 8 to 320. Default: 64.")
    @Nullable
    Integer side;

    @Option(
            names = "--scale",
            paramLabel = "BITS",
            description = "Of an encoder's arithmetic, 22 to 36. Its error is then reported, and not refused.")
    @Nullable
    Integer scale;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    private double largestError;

    @Override
    public Integer call() throws IOException {
        String shape = link;
        LinkSpeed speed = shape == null ? null : Usage.checked(spec, () -> LinkSpeed.parse(shape));
        int runs = Objects.requireNonNullElse(wantedRuns, speed == null ? 20 : 1);
        if (runs < 1 || runs > MAX_RUNS) {
            throw new ParameterException(spec.commandLine(), "--runs must be 1 to " + MAX_RUNS);
        }
        boolean reference = ReferenceNetwork.NAME.equals(options.model);
        int pixels = Objects.requireNonNullElse(side, ReferenceNetwork.SIDE);
        if (side != null && (!reference || pixels < LEAST_SIDE || pixels > MAX_SIDE)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--side goes with --model reference, and must be " + LEAST_SIDE + " to " + MAX_SIDE);
        }
        ClearModel model = scaled(reference ? ReferenceNetwork.create(pixels) : options.load());
        // The systems that it is compared with release the scores, and no map.
        Release release = options.releaseOr(reference ? Release.SCORES : Release.EXPLAIN);
        int warmUps = model.profile(release).isExact() ? WARM_UP_RUNS : ENCODER_WARM_UP_RUNS;
        spec.commandLine().getErr().printf("Warming up with %d runs, then timing %d.%n", warmUps, runs);
        Cost cost;
        try (EmbeddedServer server = new EmbeddedServer(Shelf.of(model, release), TicketStore.NONE);
                ShapedLink shaped = speed == null ? null : new ShapedLink(server.endpoint(), speed)) {
            var random = new Random(1);
            Route direct = Route.embedded(server.endpoint(), options.backend);
            if (shaped != null && options.backend == BackendChoice.AUTO) {
                // Which one the link will get is not known yet.
                measure(Route.embedded(server.endpoint(), BackendChoice.OT), model, warmUps, random);
            }
            measure(direct, model, warmUps, random);
            cost = Cost.median(measure(
                    shaped == null ? direct : Route.remote(shaped.endpoint(), options.backend), model, runs, random));
        }

        String name = model.identity().name();
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.bench(name, runs, cost, largestError));
        } else {
            out.printf(
                    "%s, %s back end, %s: medians of %d runs%n%n",
                    name, cost.backend(), speed == null ? "on loopback" : "at " + speed, runs);
            out.printf("%s", Text.cost(cost));
            if (cost.backend() == Scheme.CKKS) {
                out.printf(Locale.ROOT, "The largest error in a logit was %.4f.%n", largestError);
            }
        }
        return ExitCode.OK;
    }

    private ClearModel scaled(ClearModel model) throws IOException {
        Integer bits = scale;
        if (bits == null) {
            return model;
        }
        if (!(model instanceof Encoder encoder)) {
            throw new ParameterException(spec.commandLine(), "--scale goes with an encoder, such as " + Zoo.ENCODER);
        }
        return Usage.checked(spec, () -> encoder.with(encoder.plan().calibration(), bits));
    }

    /** Runs on one new connection. */
    private List<Cost> measure(Route route, ClearModel model, int count, Random random) throws IOException {
        List<Cost> costs = new ArrayList<>();
        try (var classifier = new PrivateClassifier(route)) {
            while (costs.size() < count) {
                int[] input = inputFor(classifier.terms(), random);
                Classifier.Result result = classifier.classify(input);
                Answer clear = model.answer(input, result.terms().release());
                if (!result.terms().isExact()) {
                    largestError = Math.max(largestError, EncoderPlan.gap(result.answer(), clear));
                }
                if (scale == null && !result.terms().agree(result.answer(), clear)) {
                    throw new IllegalStateException("a private answer differs from the clear model's");
                }
                costs.add(result.cost());
            }
        }
        return costs;
    }

    /** An encoder's polynomial runs away on noise, which would leave nothing to check. */
    private static int[] inputFor(Profile model, Random random) {
        if (model.isExact()) {
            return random.ints(model.input().size(), 0, Plan.INPUT_MAX + 1).toArray();
        }
        List<DrawnLeaf> leaves = List.of(DrawnLeaf.values());
        Picture photo = leaves.get(random.nextInt(leaves.size())).draw(256);
        return LeafGrid.of(Objects.requireNonNull(Inspection.of(photo).leaf()));
    }
}
