package leafveil.models.zoo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.ClearModel;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.encoder.EncoderFile;

/** The shipped models. */
public final class Zoo {
    /** The default model, for photos of any of its crops as they are taken. */
    public static final String FIELD = "field";

    /** The crop that has a laboratory model of every family. */
    public static final String TOMATO = "tomato";

    /** The model for the drawn leaves. The default one tells them from real leaves, and is unsure of them. */
    public static final String FOR_DRAWINGS = "tomato-sphynx";

    /** The networks for one leaf on a plain surface, which need no backbone. */
    public static final List<String> LABORATORY = List.of(
            "tomato-sphynx",
            "tomato-seesaw",
            "tomato-small",
            "tomato-vgg",
            "tomato-resnet",
            "tomato-vgg-large",
            "tomato-resnet-large",
            "tomato-square",
            "tomato-sigmoid",
            "potato-seesaw",
            "pepper-seesaw");

    /** The one model that runs under encryption alone. */
    public static final String ENCODER = "tomato-encoder";

    public static final List<String> ALL = Stream.of(List.of(FIELD), LABORATORY, List.of(ENCODER))
            .flatMap(List::stream)
            .toList();

    private Zoo() {}

    /** As {@link #load}, or an encoder. */
    public static ClearModel open(String model) throws IOException {
        if (!isEncoder(model)) {
            return load(model);
        }
        try (InputStream in = model.equals(ENCODER)
                ? Objects.requireNonNull(Zoo.class.getResourceAsStream(model + EncoderFile.EXTENSION))
                : Files.newInputStream(Path.of(model))) {
            return EncoderFile.read(in, model);
        }
    }

    /** Empty for a name that no shipped model has. */
    public static Optional<ModelMetadata> metadataOf(String name) throws IOException {
        return ALL.contains(name)
                ? Optional.of(open(name).spec(OutputPolicy.LABEL).metadata())
                : Optional.empty();
    }

    private static boolean isEncoder(String model) {
        return model.equals(ENCODER) || model.endsWith(EncoderFile.EXTENSION);
    }

    /** Of a laboratory model. */
    public static String cropOf(String name) {
        return name.substring(0, name.indexOf('-'));
    }

    /** The nearest laboratory model to a name that may be a crop, or another server's. */
    public static String laboratoryModelFor(String model) {
        return LABORATORY.contains(model)
                ? model
                : LABORATORY.stream()
                        .map(Zoo::cropOf)
                        .filter(model::startsWith)
                        .findFirst()
                        .orElse(TOMATO);
    }

    /** A shipped model by its name, a crop's first laboratory model, or the model in a file. */
    public static Model load(String model) throws IOException {
        if (isEncoder(model)) {
            throw new IOException(model + " is an encoder, and this needs a network of ReLUs");
        }
        for (String name : ALL) {
            if (name.equals(model) || (LABORATORY.contains(name) && cropOf(name).equals(model))) {
                try (InputStream in = Zoo.class.getResourceAsStream(name + ModelFile.EXTENSION)) {
                    return ModelFile.read(Objects.requireNonNull(in), name);
                }
            }
        }
        if (!Files.isRegularFile(Path.of(model))) {
            throw new IOException(
                    model + " is neither a model file nor a shipped model (" + String.join(", ", ALL) + ")");
        }
        return ModelFile.read(Path.of(model));
    }

    /** The lines of JSON that {@code models/zoo/measure} recorded. The first two are its test set's and its benchmark's. */
    public static List<String> measurements(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Zoo.class.getResourceAsStream(name + ".jsonl"))) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        }
    }
}
