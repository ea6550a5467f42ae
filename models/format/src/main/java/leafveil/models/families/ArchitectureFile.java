package leafveil.models.families;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import leafveil.models.AtomicFile;
import leafveil.models.TextFile;
import leafveil.models.plan.Shape;

/** The text file that {@code search} writes and {@code train} reads. */
public final class ArchitectureFile {
    public static final String EXTENSION = ".architecture";

    private static final int VERSION = 1;

    private ArchitectureFile() {}

    public static void write(Architecture architecture, String comment, Path file) throws IOException {
        String text = "# " + comment + "\nversion " + VERSION + "\nfamily " + architecture.family() + "\n"
                + String.join("\n", architecture.lines()) + "\n";
        AtomicFile.write(file, text.getBytes(UTF_8));
    }

    /** Reads a design, and checks that it can be built on this input. */
    public static Architecture read(Path file, Shape input) throws IOException {
        try {
            Architecture architecture = parse(TextFile.read(file));
            Words.within("the number of ReLUs", architecture.relus(input), 1, Family.MOST_BUDGET);
            return architecture;
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    public static Architecture parse(String text) {
        var settings = new Settings(text);
        if (settings.number("version") != VERSION) {
            throw new IllegalArgumentException("this Leafveil reads only version " + VERSION);
        }
        Architecture architecture = switch (settings.oneOf("family", List.of(Family.values()))) {
            case SPHYNX -> Sphynx.parse(settings);
            case SEESAW -> Seesaw.parse(settings);
            case VGG -> Vgg.parse(settings);
            case RESNET -> ResNet.parse(settings);
        };
        settings.requireAllRead();
        return architecture;
    }
}
