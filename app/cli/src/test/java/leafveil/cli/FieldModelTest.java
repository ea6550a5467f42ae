package leafveil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import leafveil.images.PictureBytes;
import leafveil.images.drawn.DrawnLeaf;
import leafveil.images.drawn.LeafPainter;
import leafveil.images.drawn.Lesions;
import leafveil.inference.wire.Listing;
import leafveil.models.backbone.Backbone;
import leafveil.models.plan.Activation;
import leafveil.models.plan.Identity;
import leafveil.models.plan.Link;
import leafveil.models.plan.Release;
import leafveil.models.plan.Shape;
import leafveil.models.plan.Taxonomy;
import leafveil.models.weights.Model;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.Weights;
import leafveil.models.zoo.Zoo;
import leafveil.server.ZooShelf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The default model, on drawn leaves. */
@Timeout(180)
class FieldModelTest {
    @TempDir
    Path folder;

    private Path photo;

    @BeforeEach
    void draw() throws IOException {
        photo = Files.write(folder.resolve("leaf.png"), PictureBytes.png(DrawnLeaf.EARLY_BLIGHT.draw(256)));
    }

    @Test
    void itKeepsItsBudgetAndHasANoteOnEveryClass() throws IOException {
        Model model = Zoo.load(Zoo.FIELD);
        var taxonomy = new Taxonomy(model.identity());

        assertThat(model.plan().relus()).isLessThanOrEqualTo(8192);
        assertThat(model.identity().inputForm()).isEqualTo(Backbone.NAME);
        assertThat(model.profile(Release.EXPLAIN).maps().orElseThrow().area()).isEqualTo(64);
        assertThat(taxonomy.crops()).hasSize(9);
        assertThat(taxonomy.taxa())
                .filteredOn(Taxonomy.Taxon::isNamed)
                .hasSize(40)
                .allSatisfy(taxon -> assertThat(model.identity().notes().get(taxon.qualifiedName()))
                        .contains("Signs:", "model-written"));
    }

    @Test
    void theShippedListingsAreThoseOfTheFiles() throws IOException {
        for (Listing listing : new ZooShelf(Release.EXPLAIN).listings()) {
            assertThat(listing)
                    .isEqualTo(Listing.of(
                            Zoo.open(listing.name()).identity(), listing.name().equals(Zoo.FIELD)));
        }
    }

    @Test
    void aNamedCropEntersThePrivateRunAndNotTheServersRecords() throws IOException {
        try (var server = new Served(folder.resolve("data"), "512m")) {
            Path invite = server.invite("north", server.port);
            List<JsonElement> scores = new ArrayList<>();
            for (String crop : List.of("tomato", "potato")) {
                JsonObject secret = Run.of("diagnose", "--json", "--invite", invite, "--model", crop, photo)
                        .objects()
                        .getFirst();
                JsonObject clear = Run.of("diagnose", "--json", "--clear", "--model", "field", "--crop", crop, photo)
                        .objects()
                        .getFirst();
                assertThat(secret.get("crop").getAsString()).isEqualTo(crop);
                assertThat(secret.get("scores")).isEqualTo(clear.get("scores"));
                assertThat(secret.get("heatMap")).isEqualTo(clear.get("heatMap"));
                scores.add(secret.getAsJsonObject("scores").get(Identity.OTHER));
            }

            assertThat(scores.stream().mapToDouble(JsonElement::getAsDouble).sum())
                    .as("without the crop as an input, these would add up to 1 at least")
                    .isLessThan(0.9);
            assertThat(Run.of("usage", "--data", server.data, "--json").field("model"))
                    .containsExactly("field", "field");
        }
    }

    @Test
    void withoutTheBackboneALaboratoryModelAnswersAndSaysWhy() throws Exception {
        List<String> noBackbone = List.of("-Dleafveil.backbone=" + folder.resolve("nowhere"));
        Process usual = Run.process(folder, noBackbone, "diagnose", "--json", photo);
        Process named = Run.process(folder, noBackbone, "diagnose", "--model", "field", photo);

        var run = new Run(0, usual.inputReader().readAllAsString(), "");
        assertThat(run.field("model")).containsExactly("tomato-sphynx");
        assertThat(run.field("label")).containsExactly("early-blight");
        assertThat(run.field("notice").getFirst()).contains("in place of field", "has not been downloaded");
        assertThat(named.errorReader().readAllAsString()).hasLineCount(1).contains("leafveil backbone");
        assertThat(named.waitFor()).isOne();
    }

    @Test
    void aModelForAnotherBackboneIsRefused() throws IOException {
        var builder = new Model.Builder(new Shape(1, 1, 1));
        builder.add(
                List.of(Link.dense(0, new Shape(1, 1, 1))),
                new Weights(new int[][] {{1}}, new int[1]),
                new Activation.None());
        String other = Backbone.NAME.replaceFirst(".$", "x");
        ModelFile.write(
                builder.build(new Identity("m", "bean", "plain", other, List.of("rust")), 1), folder.resolve("m"));

        assertThat(Run.of("diagnose", "--model", folder.resolve("m"), photo).err())
                .contains(other, "cannot make");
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
        assertThat(ModelFile.read(folder.resolve("pupil")).identity().inputForm())
                .isEqualTo("leaf-grid-2");
        assertThat(Run.of("train", crops.resolve("kale"), "--teacher", "field", "--out", model)
                        .err())
                .contains("has no class kale/healthy");
    }
}
