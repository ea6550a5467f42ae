package leafveil.models.families;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import leafveil.io.AtomicFile;
import leafveil.io.TextFile;
import leafveil.models.spec.Shape;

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
            ArchitectureSyntax.within("the number of ReLUs", architecture.relus(input), 1, Family.MAX_BUDGET);
            return architecture;
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    public static Architecture parse(String text) {
        var lines = new ArchitectureLines(text);
        if (lines.number("version") != VERSION) {
            throw new IllegalArgumentException("this Leafveil reads only version " + VERSION);
        }
        Architecture architecture = switch (lines.oneOf("family", List.of(Family.values()))) {
            case SPHYNX -> Sphynx.parse(lines);
            case SEESAW -> Seesaw.parse(lines);
            case VGG -> Vgg.parse(lines);
            case RESNET -> ResNet.parse(lines);
        };
        lines.requireAllRead();
        return architecture;
    }
}
