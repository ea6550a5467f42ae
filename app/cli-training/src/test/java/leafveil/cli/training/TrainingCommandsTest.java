package leafveil.cli.training;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import leafveil.cli.Run;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.drawn.LeafPainter;
import leafveil.images.drawn.Lesions;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.weights.ModelFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From photos, or from another framework's network, to a private model. */
class TrainingCommandsTest {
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
        ModelMetadata metadata = ModelFile.read(model).plan().metadata();
        assertThat(metadata.classes())
                .hasSize(10)
                .contains("frogeye-leaf-spot", "brown-spot-or-pustule-1", "brown-spot-or-pustule-7");
        assertThat(metadata.notes()).hasSize(9);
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
                "src/test/resources/leafveil/cli/training/pytorch.onnx",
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

    @Test
    void aTrainedModelCanBeUsedAndMeasured() throws IOException {
        for (int copy = 0; copy < 3; copy++) {
            draw(DrawnLeaf.HEALTHY.draw(256), "bean/well/" + copy + ".png");
            draw(DrawnLeaf.BACTERIAL_SPOT.draw(256), "bean/ill/" + copy + ".png");
        }
        Path model = folder.resolve("bean.leafmodel");

        Run train = Run.of(
                "train",
                folder.resolve("bean"),
                "--out",
                model,
                "--epochs",
                2,
                "--channels",
                1,
                "--cells",
                2,
                "--reduce",
                "0,1");
        Run secret = Run.of("eval", "--model", model, "--scene", "as-is,dark", "--json", folder.resolve("bean"));
        Run clear =
                Run.of("eval", "--model", model, "--scene", "as-is,dark", "--json", "--clear", folder.resolve("bean"));

        assertThat(train.out()).contains("2,048 ReLUs");
        assertThat(secret.field("model")).containsExactly("bean-sphynx", "bean-sphynx");
        assertThat(secret.field("photos")).containsOnly("6");
        assertThat(secret.out()).isEqualTo(clear.out());
        assertThat(Run.of("eval", "--clear", "--model", "bean", folder.resolve("bean"))
                        .err())
                .contains("no class 'ill'");
    }

    @Test
    void aFolderOfCropsIsSearchedLearnedAndMeasured() throws IOException {
        Map<String, Integer> greens = Map.of("kale", 0x306050, "leek", 0x88A840);
        var spots = new Lesions(14, 0.05, 0x6A4C2A, 0x3A2A1E, 0, 0xB0A844, 1.6);
        for (var crop : greens.entrySet()) {
            for (int leaf = 0; leaf < 12; leaf++) {
                Path file = folder.resolve(
                        "crops",
                        crop.getKey(),
                        leaf < 10 ? "train" : "test",
                        leaf % 2 == 0 ? "healthy" : "spot",
                        leaf + ".png");
                Files.createDirectories(file.getParent());
                Files.write(
                        file,
                        PictureBytes.png(new LeafPainter(leaf, crop.getValue(), leaf % 2 == 0 ? Lesions.NONE : spots)
                                .paint(112, 0xC0C0C0)));
            }
        }
        Path crops = folder.resolve("crops");
        Path found = folder.resolve("found");
        Path model = folder.resolve("m");

        Run search = Run.of("search", "sphynx", "--relus", 4096, "--epochs", 2, "--out", found, crops);
        Run train = Run.of("train", crops, "--architecture", found, "--out", model);
        Run secret = Run.of("eval", "--model", model, "--json", crops);

        assertThat(search.out()).contains("4,096 ReLUs").doesNotContain("reduce");
        assertThat(train.out()).contains("4,096 ReLUs", "linear probe");
        assertThat(secret.field("photos")).containsExactly("4");
        assertThat(secret.field("right")).containsExactly("4");
        assertThat(secret.out())
                .isEqualTo(Run.of("eval", "--model", model, "--json", "--clear", crops)
                        .out());

        Run pupil = Run.of(
                "train",
                crops.resolve("kale"),
                "--teacher",
                model,
                "--relus",
                4096,
                "--epochs",
                1,
                "--out",
                folder.resolve("pupil"));
        assertThat(pupil.status()).as(pupil.err()).isZero();
        assertThat(ModelFile.read(folder.resolve("pupil")).metadata().extractor())
                .isEqualTo("leaf-grid-2");
        assertThat(Run.of("train", crops.resolve("kale"), "--teacher", "field", "--out", model)
                        .err())
                .contains("has no class kale/healthy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "train x --reduce 1,1",
                "train x --features backbone --family vgg",
                "search seesaw x --relus 8000 --features backbone",
                "train x --family vgg --cells 3",
                "search vgg x --relus 9000",
                "search sphynx x --relus 10"
            })
    void wrongUsageHasStatusTwo(String line) {
        Run.assertWrongUsage(line);
    }

    private void draw(Picture picture, String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        ImageIO.write(picture.toImage(), "png", file.toFile());
    }
}
