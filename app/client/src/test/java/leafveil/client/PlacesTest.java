package leafveil.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import leafveil.images.Rgb;
import leafveil.images.Split;
import leafveil.models.Labels;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Taxonomy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where things are looked for, and where they are put. */
class PlacesTest {
    private static final Path USER = Path.of("user").toAbsolutePath();

    @Test
    void theDataFolderIsThePlatformsUnlessItIsOverridden() {
        assertThat(Home.of(Map.of("LEAFVEIL_HOME", ""), "Linux", USER).folder())
                .isEqualTo(USER.resolve(".local/share/leafveil"));
        assertThat(Home.of(Map.of("XDG_DATA_HOME", USER.toString()), "Linux", USER)
                        .folder())
                .isEqualTo(USER.resolve("leafveil"));
        assertThat(Home.of(Map.of(), "Mac OS X", USER).folder())
                .isEqualTo(USER.resolve("Library/Application Support/Leafveil"));
        assertThat(Home.of(Map.of(), "Windows 11", USER).folder())
                .isEqualTo(USER.resolve("AppData/Local/Leafveil Data"));
        assertThat(Home.of(Map.of("LEAFVEIL_HOME", "user"), "Windows 11", Path.of("other"))
                        .folder())
                .isEqualTo(USER);
    }

    @Test
    void classFoldersMayBeNamedAsPeopleNameThem(@TempDir Path folder) throws IOException {
        var model = new Identity("m", "tomato", "f", "i", List.of("early-blight", "healthy"));
        for (String name : List.of("Early blight", "Tomato___healthy")) {
            Files.createFile(Files.createDirectory(folder.resolve(name)).resolve("a.jpg"));
        }
        assertThat(LabelledFolder.of(folder, model, Labels.NONE, "", Split.TEST)
                        .truths()
                        .values())
                .map(Taxonomy.Taxon::label)
                .containsExactly("early-blight", "healthy");

        Files.createFile(Files.createDirectory(folder.resolve("blight")).resolve("a.jpg"));
        assertThatIOException()
                .isThrownBy(() -> LabelledFolder.of(folder, model, Labels.NONE, "", Split.TEST))
                .withMessageContaining("no class 'blight'");
    }

    @Test
    void aHeatMapLiesOverItsPartOfThePhoto() {
        var map = new HeatMap(2, List.of(0, 15, 0, 0), 0.5, 0, 0.5, 0.5);

        assertThat(map.heatAt(0.875, 0.125)).isOne();
        assertThat(map.heatAt(0.75, 0.125)).isEqualTo(0.5);
        assertThat(map.heatAt(0.875, 0.375)).isZero();
        assertThat(map.heatAt(0.1, 0.9)).isZero();
        assertThat(IntStream.rangeClosed(0, 15)
                        .mapToObj(level -> Rgb.luma(HeatMap.colourOf(level / 15.0)))
                        .toList())
                .isSorted();
    }
}
