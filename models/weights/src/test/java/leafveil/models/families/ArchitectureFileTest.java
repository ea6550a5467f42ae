package leafveil.models.families;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import leafveil.models.spec.Shape;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureFileTest {
    private static final Shape GRID = new Shape(28, 32, 32);

    private static final String SEESAW =
            "version 1\nfamily seesaw\njoin add\nreuse all\nstem 8\nsample 8 relu skip conv-3\naggregate 16\n";

    @TempDir
    Path folder;

    @Property(seed = "1", tries = 200)
    void aFamilysUsualDesignFillsItsBudgetAndNeverExceedsIt(
            @ForAll Family family, @ForAll @IntRange(min = Family.MIN_BUDGET, max = Family.MAX_BUDGET) int budget) {
        assertThat(family.within(budget, GRID).relus(GRID)).isBetween(budget / 2, budget);
    }

    @Test
    void everyFamilyComesBackAsItWasWritten() throws IOException {
        for (Family family : Family.values()) {
            Architecture architecture = family.within(32_768, GRID);
            ArchitectureFile.write(architecture, "A note.", folder.resolve("a"));

            assertThat(ArchitectureFile.read(folder.resolve("a"), GRID)).isEqualTo(architecture);
        }
    }

    @Test
    void aFileAsEditorsSaveItReadsLikeACleanOne() throws IOException {
        String edited = "\uFEFF"
                + SEESAW.replace("\n", "  # why\r\n\r\n")
                        .replace("skip ", "Skip,\t")
                        .strip();

        assertThat(read(edited)).isEqualTo(read(SEESAW));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "conv-3|conv-4|line 6: 'conv-4' is not one of",
                "stem 8|stem eight|line 5: 'eight' is not a whole number",
                "stem 8|stems 8|one line that starts with 'stem'",
                "aggregate 16|agregate 16|line 7: this family has no 'agregate'",
                "sample 8|sample 2000|the number of ReLUs must be",
                "version 1|version 2|only version 1"
            })
    void aMistakeIsNamed(String right, String wrong, String cause) {
        assertThatThrownBy(() -> read(SEESAW.replace(right, wrong)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(cause);
    }

    private Architecture read(String text) throws IOException {
        return ArchitectureFile.read(Files.writeString(folder.resolve("a"), text), GRID);
    }
}
