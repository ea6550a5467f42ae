package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import leafveil.client.BackendChoice;
import leafveil.client.PrivateClassifier;
import leafveil.client.Route;
import leafveil.images.PhotoFiles;
import leafveil.images.PhotoReader;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.images.leaf.Leaf;
import leafveil.models.plan.Release;
import leafveil.models.weights.Model;
import leafveil.models.zoo.Zoo;
import leafveil.server.EmbeddedServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The figures of the model card, on real photos. */
@EnabledIfEnvironmentVariable(named = "LEAFVEIL_DATA", matches = ".+")
class RealPhotosTest {
    private final Path data = Path.of(System.getenv("LEAFVEIL_DATA"));

    @Test
    void privateEqualsClearOnTwoHundredTestPhotos() throws IOException {
        Model model = Zoo.load("tomato");
        List<Path> photos = PhotoFiles.under(data.resolve("leaves/tomato/test"));
        int compared = 0;
        try (EmbeddedServer server = EmbeddedServerTest.serving(model);
                var classifier = new PrivateClassifier(Route.remote(server.endpoint(), BackendChoice.GC))) {
            for (int i = 0; i < photos.size(); i += 7) {
                Leaf leaf = Inspection.of(PhotoReader.read(photos.get(i))).leaf();
                if (leaf != null) {
                    int[] input = LeafGrid.of(leaf);
                    assertThat(classifier.classify(input).answer())
                            .as("%s", photos.get(i))
                            .isEqualTo(model.answer(input, Release.EXPLAIN));
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(200);
    }

    @Test
    void goodLeavesAreDiagnosedAndSeldomWrongly() throws IOException {
        JsonObject result = eval("leaves/tomato/test").getFirst();

        assertThat(JsonParser.parseString(Zoo.measurements().get(2))
                        .getAsJsonObject()
                        .get("confusion"))
                .as("the card in the window")
                .isEqualTo(result.get("confusion"));

        assertThat(result.get("accuracy").getAsDouble())
                .as("the card's figure, which is short of the goal of 95%%")
                .isGreaterThanOrEqualTo(0.948);
        assertThat(result.getAsJsonObject("statuses").get("diagnosed").getAsDouble()
                        / result.get("photos").getAsInt())
                .as("the card's figure, which is short of the goal of 90%%")
                .isGreaterThanOrEqualTo(0.89);
        assertThat(wrongShare(result)).isLessThanOrEqualTo(0.02);
    }

    @Test
    void anotherSurfaceLightOrFramingDoesNotMatter() {
        assertThat(eval("leaves/tomato/test", "--scene=dark,warm,off-centre"))
                .hasSize(3)
                .allSatisfy(result ->
                        assertThat(result.get("accuracy").getAsDouble()).isGreaterThanOrEqualTo(0.9));
    }

    @Test
    void whatTheModelCannotJudgeIsSeldomDiagnosed() {
        assertThat(wrongShare(eval("not-leaves", "--other").getFirst())).isLessThanOrEqualTo(0.01);
        assertThat(wrongShare(eval("leaves/pepper/test", "--other").getFirst())).isLessThanOrEqualTo(0.1);
        assertThat(wrongShare(eval("field/tomato").getFirst())).isLessThanOrEqualTo(0.1);
    }

    @Test
    void everyFormOfAPhotoGetsTheReferencesLabel() {
        String label = Run.of("diagnose", "--clear", "--json", data.resolve("photo-forms/reference.png"))
                .field("label")
                .getFirst();

        assertThat(Run.of("diagnose", "--clear", "--json", data.resolve("photo-forms/same"))
                        .objects())
                .filteredOn(form -> !form.get("message").getAsString().contains("needs libheif"))
                .hasSizeGreaterThanOrEqualTo(16)
                .allSatisfy(form -> assertThat(form.get("label").getAsString()).isEqualTo(label));
    }

    @Test
    void everyFileToRefuseGetsItsCause() {
        Map.of(
                        "cut-short.jpg", "cut short",
                        "empty.jpg", "empty",
                        "error-page.jpg", "not a JPEG",
                        "grey.jpg", "black and white",
                        "lens-cap.jpg", "too dark",
                        "thumbnail.png", "too small")
                .forEach((file, cause) -> {
                    Run run = Run.of(
                            "diagnose",
                            "--clear",
                            "--json",
                            data.resolve("photo-forms/refuse").resolve(file));
                    assertThat(run.field("message").getFirst()).contains(cause);
                    assertThat(run.field("label")).containsExactly("null");
                });
    }

    private List<JsonObject> eval(String folder) {
        return eval(folder, "--scene=as-is");
    }

    private List<JsonObject> eval(String folder, String option) {
        return Run.of("eval", "--clear", "--json", "--model", "tomato-sphynx", option, data.resolve(folder))
                .objects();
    }

    private static double wrongShare(JsonObject result) {
        return result.get("diagnosedWrongly").getAsDouble()
                / result.get("photos").getAsInt();
    }
}
