package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.drawn.LeafPainter;
import leafveil.images.drawn.Lesions;
import leafveil.models.plan.Identity;
import leafveil.models.weights.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From photos, or from another framework's network, to a private model. */
class StudioTest {
    private static final Path RECIPES = Path.of("../../models/recipes");

    @TempDir
    Path folder;

    @Test
    void theSoybeanRecipeTrainsOnADrawnStandIn() throws IOException {
        for (int number = 0; number < 9; number++) {
            var spots = new Lesions(4 * number, 0.04, 0x6A4C2A, 0x3A2A1E, 0, 0xB0A844, 1.6);
            for (int leaf = 0; leaf < 6; leaf++) {
                String part = leaf < 5 ? "Training Samples/" : "Test Samples/";
                draw(
                        new LeafPainter(10 * number + leaf, 0x4C7040, spots).paint(64, 0),
                        part + number + "/" + leaf + ".png");
            }
        }
        Path labels = RECIPES.resolve("soybean-labels.csv");
        Path model = folder.resolve("soybean.leafmodel");

        Run unlabelled = Run.of("train", folder, "--out", model);
        Run train = Run.of(
                "train",
                folder,
                "--labels",
                labels,
                "--crop",
                "soybean",
                "--architecture",
                RECIPES.resolve("seesaw.architecture"),
                "--epochs",
                2,
                "--out",
                model);
        Run eval = Run.of(
                "eval", "--model", model, "--labels", labels, "--clear", "--json", folder.resolve("Test Samples"));

        assertThat(unlabelled.err()).contains("numbered", "--labels");
        assertThat(train.err()).contains("36 photos to train on", "9 photos held out");
        assertThat(eval.field("photos")).containsExactly("9");
        assertThat(eval.objects()
                        .getFirst()
                        .getAsJsonObject("confusion")
                        .asMap()
                        .values())
                .allSatisfy(row -> assertThat(
                                row.getAsJsonArray().asList().getLast().getAsInt())
                        .as("refused photos")
                        .isZero());
        Identity identity = ModelFile.read(model).plan().identity();
        assertThat(identity.classes())
                .hasSize(10)
                .contains("frogeye-leaf-spot", "brown-spot-or-pustule-1", "brown-spot-or-pustule-7");
        assertThat(identity.notes()).hasSize(9);
    }

    @Test
    void trainTakesWhatSearchFinds() throws IOException {
        for (int leaf = 0; leaf < 6; leaf++) {
            draw(
                    new LeafPainter(leaf, 0x4C7040, Lesions.NONE).paint(112, 0xC0C0C0),
                    "bean/" + (leaf < 3 ? "a/" : "b/") + leaf + ".png");
        }
        Path found = folder.resolve("found");

        Run search = Run.of("search", "seesaw", "--relus", 4096, "--epochs", 2, "--out", found, folder.resolve("bean"));
        Run train = Run.of(
                "train", "--architecture", found, "--epochs", 1, "--out", folder.resolve("m"), folder.resolve("bean"));

        assertThat(search.status()).isEqualTo(train.status()).isZero();
        assertThat(ModelFile.read(folder.resolve("m")).plan().relus()).isBetween(3000, 4096);
    }

    /** PyTorch wrote this network, with a max-pool, a depthwise block and a view, after brief training on potato leaves. */
    @Test
    void aPyTorchExportIsImportedAndRunsInPrivate() throws IOException {
        for (DrawnLeaf leaf : DrawnLeaf.values()) {
            draw(leaf.draw(256), "photos/" + leaf.name() + ".png");
        }
        Path model = folder.resolve("m");
        Path labels =
                Files.writeString(folder.resolve("labels"), "output,label,note\n0,a,See a.\n1,b,See b.\n2,c,See c.");

        Run imported = Run.of(
                "import",
                "src/test/resources/leafveil/cli/pytorch.onnx",
                "--photos",
                folder.resolve("photos"),
                "--labels",
                labels,
                "--mean",
                "0.485,0.456,0.406",
                "--std",
                "0.229,0.224,0.225",
                "--out",
                model);

        assertThat(imported.out()).contains("same class as ONNX Runtime", "(100.0%)");
        Path photo = folder.resolve("photos/HEALTHY.png");
        JsonObject secret =
                Run.of("diagnose", "--model", model, "--json", photo).objects().getFirst();
        JsonObject clear = Run.of("diagnose", "--model", model, "--json", "--clear", photo)
                .objects()
                .getFirst();
        assertThat(secret.getAsJsonObject("scores").keySet()).containsOnly("a", "b", "c");
        assertThat(secret.get("scores")).isEqualTo(clear.get("scores"));
        assertThat(Run.of("diagnose", "--model", model, "--clear", photo).out())
                .contains("See " + clear.get("label").getAsString() + ".");
    }

    private void draw(Picture picture, String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ImageIO.write(picture.toImage(), "png", file.toFile());
    }
}
