package leafveil.cli.training;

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
import leafveil.cli.options.UsageErrors;
import leafveil.cli.output.PassedOver;
import leafveil.cli.output.TerminalProgress;
import leafveil.common.wording.Formats;
import leafveil.io.AtomicFile;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.families.Architecture;
import leafveil.models.families.Family;
import leafveil.models.families.Sphynx;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.training.BackboneRecipe;
import leafveil.models.training.BackboneTraining;
import leafveil.models.training.Recipe;
import leafveil.models.training.Training;
import leafveil.models.training.data.LeafGridData;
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
    CommandSpec command;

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
    double cutMix;

    @Option(
            names = "--activation",
            paramLabel = "A",
            description = "In place of every ReLU: ${COMPLETION-CANDIDATES}. Default: relu.")
    ActivationFunction curve = ActivationFunction.RELU;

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
        PassedOver.report(command, folders);
        if (UsageErrors.checked(command, () -> FeatureKind.of(data.features, needsLeafGrid()))
                == FeatureKind.BACKBONE) {
            return trainOnBackbone();
        }
        Recipe recipe = UsageErrors.checked(command, this::recipe);
        if (encoder) {
            return trainEncoder(recipe);
        }
        Path file = out != null ? out : Path.of(recipe.name() + ModelFile.EXTENSION);
        Training.Result result;
        try (var progress = new TerminalProgress(command.commandLine().getErr())) {
            result = Training.run(recipe, file, progress);
        }
        PrintWriter report = command.commandLine().getOut();
        report.printf(
                "Wrote %s, with %s ReLUs.%n", file, Formats.count(result.plan().relus()));
        report.printf(
                "On %s held-out photos it gets %s right (%s before rounding and calibration).%n",
                Formats.count(result.heldOut()),
                Formats.percent(result.integerAccuracy()),
                Formats.percent(result.floatAccuracy()));
        return ExitCode.OK;
    }

    private Optional<String> needsLeafGrid() throws IOException {
        return Stream.of(
                        Map.entry("--encoder", encoder),
                        Map.entry("--activation", curve != ActivationFunction.RELU),
                        Map.entry("--teacher", !teachers.isEmpty()),
                        Map.entry("--mix", cutMix != 0),
                        Map.entry("this design", design.onBackbone().isEmpty()))
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private int trainOnBackbone() throws IOException {
        BackboneRecipe recipe = UsageErrors.checked(
                command,
                () -> new BackboneRecipe(
                        data.sets(folders),
                        name != null ? name : data.crop(folders) + "-" + Family.SPHYNX,
                        design.onBackbone().orElseThrow(),
                        Objects.requireNonNullElse(epochs, BACKBONE_EPOCHS),
                        data.seed));
        Path file = out != null ? out : Path.of(recipe.name() + ModelFile.EXTENSION);
        BackboneTraining.Result result;
        try (var progress = new TerminalProgress(command.commandLine().getErr())) {
            result = BackboneTraining.run(recipe, file, progress);
        }
        PrintWriter report = command.commandLine().getOut();
        report.printf(
                "Wrote %s, with %s ReLUs.%n", file, Formats.count(result.plan().relus()));
        for (BackboneTraining.HeldOut set : result.sets()) {
            report.printf(
                    "On %s held-out photos%s it gets %s right (the linear probe alone: %s).%n",
                    Formats.count(set.photos()),
                    folders.size() > 1 ? " of " + set.folder() : "",
                    Formats.percent(set.accuracy()),
                    Formats.percent(set.probeAccuracy()));
        }
        return ExitCode.OK;
    }

    private int trainEncoder(Recipe recipe) throws IOException {
        Path file = out != null ? out : Path.of(recipe.name() + EncoderFile.EXTENSION);
        if (!file.toString().endsWith(EncoderFile.EXTENSION)) {
            throw new ParameterException(
                    command.commandLine(), "an encoder's file must end in " + EncoderFile.EXTENSION);
        }
        AtomicFile.requireWritable(file);
        EncoderTraining.Result result;
        try (var progress = new TerminalProgress(command.commandLine().getErr())) {
            LeafGridData photos = LeafGridData.load(recipe.photos(), recipe.seed(), progress);
            ModelMetadata metadata =
                    Training.metadataOf(recipe.name(), recipe.crop(), ENCODER, recipe.photos(), photos);
            result = EncoderTraining.run(photos, metadata, recipe.epochs(), recipe.seed(), file, progress);
        }
        command.commandLine()
                .getOut()
                .printf(
                        "Wrote %s, of multiplicative depth %d (%d before fusing).%nOn %s held-out photos it gets %s right.%n",
                        file,
                        result.depthAfter(),
                        result.depthBefore(),
                        Formats.count(result.heldOut()),
                        Formats.percent(result.accuracy()));
        return ExitCode.OK;
    }

    private Recipe recipe() throws IOException {
        if (encoder && (design.isGiven() || curve != ActivationFunction.RELU || !teachers.isEmpty() || cutMix != 0)) {
            throw new IllegalArgumentException("--encoder takes no other design, activation, teacher or mixing");
        }
        Architecture architecture = design.architecture();
        if (architecture instanceof Sphynx sphynx && sphynx.isFlat()) {
            throw new IllegalArgumentException(
                    "a Sphynx network without reduce cells is for the backbone, with at most "
                            + Formats.count(Sphynx.MAX_FLAT_RELUS) + " ReLUs");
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
                        : crop + "-"
                                + (encoder
                                        ? ENCODER
                                        : curve == ActivationFunction.RELU ? architecture.family() : curve),
                crop,
                architecture,
                curve,
                models,
                Objects.requireNonNullElse(epochs, LEAF_GRID_EPOCHS),
                cutMix,
                data.seed);
    }
}
