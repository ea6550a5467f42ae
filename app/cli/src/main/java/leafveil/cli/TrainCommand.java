package leafveil.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import leafveil.client.Wording;
import leafveil.inference.linear.CircuitPrivacy;
import leafveil.models.AtomicFile;
import leafveil.models.compiler.Curve;
import leafveil.models.families.Architecture;
import leafveil.models.families.Family;
import leafveil.models.families.Sphynx;
import leafveil.models.plan.Identity;
import leafveil.models.training.BackboneRecipe;
import leafveil.models.training.BackboneTraining;
import leafveil.models.training.Recipe;
import leafveil.models.training.Training;
import leafveil.models.training.data.Dataset;
import leafveil.models.training.encoder.EncoderTraining;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.encoder.EncoderFile;
import leafveil.models.zoo.Zoo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "train",
        sortOptions = false,
        description = {
            "Train a network and compile it into a model file.",
            "Run the same command again to go on after an interruption."
        })
final class TrainCommand implements Callable<Integer> {
    private static final String ENCODER = "encoder";
    private static final int BACKBONE_EPOCHS = 12;
    private static final int LEAF_GRID_EPOCHS = 30;

    @Spec
    CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "DATA", description = PhotoOptions.DATA)
    List<Path> folders;

    @Option(names = "--out", paramLabel = "FILE", description = "The model file. Default: NAME.leafmodel.")
    @Nullable
    Path out;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The model's name. Default: CROP-FAMILY, or CROP-ACTIVATION.")
    @Nullable
    String name;

    @Option(
            names = "--epochs",
            paramLabel = "N",
            description =
                    "Default: " + BACKBONE_EPOCHS + " on the backbone, and " + LEAF_GRID_EPOCHS + " on the leaf grid.")
    @Nullable
    Integer epochs;

    @Option(
            names = "--teacher",
            paramLabel = "M",
            description =
                    "A trained model with the same classes, for a network on the leaf grid to learn from as well. May be repeated.")
    List<String> teachers = List.of();

    @Option(
            names = "--mix",
            paramLabel = "SHARE",
            description = "The share of leaves that swap a part with another, for long runs. Default: 0.")
    double mixing;

    @Option(
            names = "--activation",
            paramLabel = "A",
            description = "In place of every ReLU: ${COMPLETION-CANDIDATES}. Default: relu.")
    Curve curve = Curve.RELU;

    @Option(
            names = "--encoder",
            description = "Train a polynomial transformer encoder, which runs under CKKS. It has one design.")
    boolean encoder;

    @Mixin
    PhotoOptions data = new PhotoOptions();

    @Mixin
    DesignOptions design = new DesignOptions();

    @Override
    public Integer call() throws IOException {
        PassedOver.report(spec, folders);
        if (Usage.checked(spec, () -> FeatureKind.of(data.features, needsLeafGrid())) == FeatureKind.BACKBONE) {
            return trainOnBackbone();
        }
        Recipe recipe = Usage.checked(spec, this::recipe);
        if (encoder) {
            return trainEncoder(recipe);
        }
        Path file = out != null ? out : Path.of(recipe.name() + ModelFile.EXTENSION);
        Training.Result result;
        try (var progress = new TerminalProgress(spec.commandLine().getErr())) {
            result = Training.run(recipe, file, progress);
        }
        PrintWriter report = spec.commandLine().getOut();
        report.printf(
                "Wrote %s, with %s ReLUs.%n", file, Wording.count(result.plan().relus()));
        report.printf(
                "On %s held-out photos it gets %s right (%s before rounding and calibration).%n",
                Wording.count(result.heldOut()),
                Wording.percent(result.integerAccuracy()),
                Wording.percent(result.floatAccuracy()));
        CircuitPrivacy.require(result.plan());
        return ExitCode.OK;
    }

    private Optional<String> needsLeafGrid() throws IOException {
        return Stream.of(
                        Map.entry("--encoder", encoder),
                        Map.entry("--activation", curve != Curve.RELU),
                        Map.entry("--teacher", !teachers.isEmpty()),
                        Map.entry("--mix", mixing != 0),
                        Map.entry("this design", design.onBackbone().isEmpty()))
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private int trainOnBackbone() throws IOException {
        BackboneRecipe recipe = Usage.checked(
                spec,
                () -> new BackboneRecipe(
                        data.sets(folders),
                        name != null ? name : data.crop(folders) + "-" + Family.SPHYNX,
                        design.onBackbone().orElseThrow(),
                        Objects.requireNonNullElse(epochs, BACKBONE_EPOCHS),
                        data.seed));
        Path file = out != null ? out : Path.of(recipe.name() + ModelFile.EXTENSION);
        BackboneTraining.Result result;
        try (var progress = new TerminalProgress(spec.commandLine().getErr())) {
            result = BackboneTraining.run(recipe, file, progress);
        }
        PrintWriter report = spec.commandLine().getOut();
        report.printf(
                "Wrote %s, with %s ReLUs.%n", file, Wording.count(result.plan().relus()));
        for (BackboneTraining.HeldOut set : result.sets()) {
            report.printf(
                    "On %s held-out photos%s it gets %s right (the linear probe alone: %s).%n",
                    Wording.count(set.photos()),
                    folders.size() > 1 ? " of " + set.folder() : "",
                    Wording.percent(set.accuracy()),
                    Wording.percent(set.probeAccuracy()));
        }
        CircuitPrivacy.require(result.plan());
        return ExitCode.OK;
    }

    private int trainEncoder(Recipe recipe) throws IOException {
        Path file = out != null ? out : Path.of(recipe.name() + EncoderFile.EXTENSION);
        if (!file.toString().endsWith(EncoderFile.EXTENSION)) {
            throw new ParameterException(spec.commandLine(), "an encoder's file must end in " + EncoderFile.EXTENSION);
        }
        AtomicFile.requireWritable(file);
        EncoderTraining.Result result;
        try (var progress = new TerminalProgress(spec.commandLine().getErr())) {
            Dataset photos = Dataset.load(recipe.photos(), recipe.seed(), progress);
            Identity identity = Training.identityOf(recipe.name(), recipe.crop(), ENCODER, recipe.photos(), photos);
            result = EncoderTraining.run(photos, identity, recipe.epochs(), recipe.seed(), file, progress);
        }
        spec.commandLine()
                .getOut()
                .printf(
                        "Wrote %s, of multiplicative depth %d (%d before folding).%nOn %s held-out photos it gets %s right.%n",
                        file,
                        result.depthAfter(),
                        result.depthBefore(),
                        Wording.count(result.heldOut()),
                        Wording.percent(result.accuracy()));
        return ExitCode.OK;
    }

    private Recipe recipe() throws IOException {
        if (encoder && (design.isGiven() || curve != Curve.RELU || !teachers.isEmpty() || mixing != 0)) {
            throw new IllegalArgumentException("--encoder takes no other design, activation, teacher or mixing");
        }
        Architecture architecture = design.architecture();
        if (architecture instanceof Sphynx sphynx && sphynx.isFlat()) {
            throw new IllegalArgumentException(
                    "a Sphynx network without reduce cells is for the backbone, with at most "
                            + Wording.count(Sphynx.MOST_FLAT_RELUS) + " ReLUs");
        }
        String crop = data.crop(folders);
        List<Model> models = new ArrayList<>();
        for (String teacher : teachers) {
            models.add(Zoo.load(teacher));
        }
        return new Recipe(
                data.photos(folders),
                name != null
                        ? name
                        : crop + "-" + (encoder ? ENCODER : curve == Curve.RELU ? architecture.family() : curve),
                crop,
                architecture,
                curve,
                models,
                Objects.requireNonNullElse(epochs, LEAF_GRID_EPOCHS),
                mixing,
                data.seed);
    }
}
