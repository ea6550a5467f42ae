package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import leafveil.client.DiagnosisService;
import leafveil.images.PhotoFiles;
import leafveil.images.PhotoReader;
import leafveil.images.Picture;
import leafveil.images.Rgb;
import leafveil.models.backbone.UserCache;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The default model's card, on real photos. */
@EnabledIfEnvironmentVariable(named = "LEAFVEIL_DATA", matches = ".+")
class FieldPhotosTest {
    private final Path data = Path.of(System.getenv("LEAFVEIL_DATA"));
    private final Model model = Zoo.load(Zoo.FIELD);
    private final DiagnosisService clear = new DiagnosisService(
            new ClearClassifier(model, model.profile(Release.EXPLAIN), "", ""), "", UserCache.features());

    FieldPhotosTest() throws IOException {}

    @Test
    void theCardInTheWindowIsWhatTheModelDoes() throws IOException {
        JsonObject card = JsonParser.parseString(Zoo.measurements().getFirst()).getAsJsonObject();

        JsonObject result = Run.of("eval", "--clear", "--json", data.resolve("scouting"))
                .objects()
                .getFirst();

        // The backbone's floats differ a little between processors.
        assertThat(result.get("photos")).isEqualTo(card.get("photos"));
        assertThat(result.get("right").getAsInt()).isCloseTo(card.get("right").getAsInt(), within(8));
        assertThat(result.get("diagnosedWrongly").getAsInt())
                .isCloseTo(card.get("diagnosedWrongly").getAsInt(), within(4));
    }

    @Test
    void privateEqualsClearOnPhotosFromThePlant() {
        Path photos = data.resolve("scouting/grape/test");

        assertThat(Run.of("eval", "--json", photos).out())
                .contains("\"calibration\":[{")
                .isEqualTo(Run.of("eval", "--json", "--clear", photos).out());
    }

    @Test
    void theHeatMapPeaksOnALesion() throws IOException {
        int sick = 0;
        int hits = 0;
        for (Path file : PhotoFiles.under(data.resolve("lesions/test"))) {
            Set<Integer> lesions =
                    file.toString().endsWith(".png") ? cellsWithLesions(PhotoReader.read(file)) : Set.of();
            if (!lesions.isEmpty()) {
                List<Integer> cells = clear.diagnose(Path.of(file.toString().replaceFirst("png$", "jpg")))
                        .heatMap()
                        .cells();
                sick++;
                hits += lesions.contains(cells.indexOf(Collections.max(cells))) ? 1 : 0;
            }
        }

        assertThat(sick).isGreaterThan(40);
        assertThat((double) hits / sick).as("%d of %d", hits, sick).isGreaterThanOrEqualTo(0.95);
    }

    private static Set<Integer> cellsWithLesions(Picture mask) {
        return IntStream.range(0, mask.width() * mask.height())
                .filter(i -> Rgb.red(mask.colourAt(i % mask.width(), i / mask.width())) > 128)
                .mapToObj(i -> i / mask.width() * 8 / mask.height() * 8 + i % mask.width() * 8 / mask.width())
                .collect(Collectors.toSet());
    }
}
