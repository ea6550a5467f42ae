package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    @Test
    void theDemoDiagnosesADrawnLeafAndShowsEachLayer() {
        Run demo = Run.of("demo");

        assertThat(demo.status()).isZero();
        assertThat(demo.out())
                .contains(
                        "drawn", ": early-blight (", "stage 5", "scores", "HE", "OT", "GC", "SS", "Offline", "Online");
    }

    @Test
    void aPrivateDiagnosisPrintsTheClearOnesScoresAndItsCost() throws IOException {
        Path photo = draw(DrawnLeaf.BACTERIAL_SPOT, "leaf.png");

        JsonObject secret = Run.of("diagnose", "--json", photo).objects().getFirst();
        JsonObject clear =
                Run.of("diagnose", "--json", "--clear", photo).objects().getFirst();

        assertThat(secret.keySet()).contains("file", "status", "message", "label", "scores", "cost");
        assertThat(secret.get("scores")).isEqualTo(clear.get("scores"));
        JsonObject cost = secret.getAsJsonObject("cost");
        long byLayer = 0;
        for (JsonElement layer : cost.getAsJsonArray("layers")) {
            for (JsonElement part :
                    layer.getAsJsonObject().getAsJsonObject("offline").asMap().values()) {
                byLayer += part.getAsJsonObject().get("bytes").getAsLong();
            }
        }
        assertThat(byLayer)
                .isPositive()
                .isEqualTo(cost.getAsJsonObject("offline").get("bytes").getAsLong());
    }

    @Test
    void aStricterPolicyPrintsLess() throws IOException {
        Path photo = draw(DrawnLeaf.EARLY_BLIGHT, "leaf.png");

        JsonObject label = Run.of("diagnose", "--json", "--model", Zoo.FOR_DRAWINGS, "--release", "label", photo)
                .objects()
                .getFirst();

        assertThat(label.get("label").getAsString()).isEqualTo("early-blight");
        assertThat(label.getAsJsonObject("scores").keySet()).isEmpty();
        assertThat(label.get("heatMap").isJsonNull()).isTrue();
        assertThat(Run.of("diagnose", "--model", Zoo.FOR_DRAWINGS, "--release", "label", photo)
                        .out())
                .contains(": early-blight, an estimated", "model-written");
    }

    @Test
    void oneBadFileDoesNotStopABatch() throws IOException {
        Files.writeString(folder.resolve("a \"broken\"\n.jpg"), "not a photo");
        draw(DrawnLeaf.EARLY_BLIGHT, "b.png");

        Run run = Run.of(
                "diagnose", "--json", "--model", Zoo.FOR_DRAWINGS, "--plant", folder, folder.resolve("absent.jpg"));

        assertThat(run.status()).isOne();
        assertThat(run.field("status")).containsExactly("unreadable", "diagnosed", "unreadable", "diagnosed");
        assertThat(run.field("label")).containsExactly("null", "early-blight", "null", "early-blight");
        assertThat(run.err()).isEmpty();
        assertThat(Run.of("diagnose", "--clear", folder).out()).hasLineCount(2);
    }

    @Test
    void aDamagedOrUnknownModelGivesOneLine() throws IOException {
        byte[] model = ModelFile.encode(Zoo.load("tomato"));
        model[model.length / 2] ^= 1;
        Path photo = draw(DrawnLeaf.HEALTHY, "leaf.png");

        Run damaged = Run.of("diagnose", "--model", Files.write(folder.resolve("m"), model), photo);
        Run unknown = Run.of("diagnose", "--model", "turnip", photo);

        assertThat(damaged.status()).isEqualTo(unknown.status()).isOne();
        assertThat(damaged.err()).hasLineCount(1).contains("is damaged");
        assertThat(unknown.err()).hasLineCount(1).contains("turnip", "tomato-sphynx");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "diagnose",
                "prune",
                "prepare",
                "prepare --count 0",
                "diagnose --clear --invite x y",
                "diagnose --release label --invite x y",
                "bench --runs 0",
                "bench --link 5",
                "bench --link 0:60",
                "bench --backend none",
                "bench --model reference --scale 30",
                "bench --side 32",
                "eval x --scene moon"
            })
    void wrongUsageHasStatusTwo(String line) {
        Run.assertWrongUsage(line);
    }

    @Test
    void theShippedModelKeepsItsBudgetOfRelusAndTraffic() {
        JsonObject model = Run.of("models", "--json").objects().get(1);
        JsonObject cost = Run.of("bench", "--model", "tomato-sphynx", "--runs", 1, "--json")
                .objects()
                .getFirst()
                .getAsJsonObject("cost");

        assertThat(model.get("name").getAsString()).isEqualTo("tomato-sphynx");
        int relus = model.get("relus").getAsInt();
        assertThat(relus).isEqualTo(cost.get("relus").getAsInt()).isLessThanOrEqualTo(32_768);
        assertThat(cost.getAsJsonObject("offline").get("bytes").getAsLong()
                        + cost.getAsJsonObject("online").get("bytes").getAsLong())
                .isLessThan(2500L * relus);
    }

    @Test
    void theZooKeepsItsBudgetsAndIsFoundByCrop() throws IOException {
        long bytes = 0;
        for (String name : Zoo.LABORATORY) {
            Model model = Zoo.load(name);
            bytes += ModelFile.encode(model).length;
            ModelMetadata metadata = model.plan().metadata();
            assertThat(metadata.name()).isEqualTo(name);
            assertThat(metadata.notes())
                    .hasSize(metadata.classes().size() - 1)
                    .allSatisfy((_, note) -> assertThat(note)
                            .contains("model-written", "extension service")
                            .doesNotContainPattern("\\d"));

            assertThat(model.plan().relus())
                    .isLessThanOrEqualTo(name.endsWith("small") ? 12_288 : name.endsWith("large") ? 166_000 : 32_768);
        }

        assertThat(bytes).isLessThan(25_000_000);
        assertThat(Zoo.load("pepper").plan().metadata().crop()).isEqualTo("pepper");
    }

    private Path draw(DrawnLeaf leaf, String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ImageIO.write(leaf.draw(256).toImage(), "png", file.toFile());
        return file;
    }

    @Test
    void withoutTheTrainingModuleItsCommandsSayWhereTheyAre() {
        assertThat(Run.of("import", "network.onnx").err()).contains("cannot train, search or import");
    }
}
