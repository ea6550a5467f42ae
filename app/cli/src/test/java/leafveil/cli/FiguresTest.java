package leafveil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import leafveil.io.Sha256;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.encoder.EncoderFile;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the docs, the recorded measurements and the shipped models in step. {@code -Dfigures.write} rewrites the docs. */
class FiguresTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern TABLE = Pattern.compile("(?s)(<!-- table: ([a-z-]+) -->\n).*?(<!-- end -->)");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/models.md", "docs/performance.md"})
    void aPagesTablesAreTheRecordedFigures(String name) throws IOException {
        Path page = ROOT.resolve(name);
        var tables = new FigureTables();

        String current = TABLE.matcher(Files.readString(page))
                .replaceAll(table -> "$1" + Matcher.quoteReplacement(tables.render(table.group(2))) + "$3");

        if (Boolean.getBoolean("figures.write")) {
            Files.writeString(page, current);
        }
        assertThat(page).content(UTF_8).containsPattern(TABLE).isEqualTo(current);
    }

    @Test
    void eachShippedModelIsTheOneThatWasMeasured() throws IOException {
        for (String name : Zoo.ALL) {
            try (InputStream file = Zoo.class.getResourceAsStream(
                    name + (name.equals(Zoo.ENCODER) ? EncoderFile.EXTENSION : ModelFile.EXTENSION))) {
                assertThat(Measurements.of(name)
                                .on("file")
                                .getFirst()
                                .get("sha256")
                                .getAsString())
                        .as("run models/zoo/measure for %s", name)
                        .isEqualTo(HexFormat.of().formatHex(Sha256.of(file.readAllBytes())));
            }
        }
    }
}
