package leafveil.server.company;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;
import leafveil.models.zoo.Zoo;
import leafveil.protocol.api.session.ModelListing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderRegistryTest {

    @Test
    void anEncoderIsOfferedOnlyWhereItsOwnerNamesItAndReleasesScores(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder.resolve("data"));
        EncoderFile.write(
                (Encoder) Zoo.open(Zoo.ENCODER),
                Files.createDirectories(data.models()).resolve("a" + EncoderFile.EXTENSION));

        assertThat(new FolderRegistry(data, List.of("tomato-small"), OutputPolicy.EXPLAIN).listings())
                .map(ModelListing::name)
                .containsExactly("tomato-small");
        assertThat(new FolderRegistry(data, List.of(Zoo.ENCODER), OutputPolicy.EXPLAIN).listings())
                .map(ModelListing::name)
                .containsExactly(Zoo.ENCODER);
        assertThatIOException()
                .isThrownBy(() -> new FolderRegistry(data, List.of(Zoo.ENCODER), OutputPolicy.LABEL))
                .withMessageContaining("cannot be served under the policy label");
    }

    @Test
    void theOrderOfModelsFollowsTheirNamesAndNeverTheirTimes(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder);
        var registry = new FolderRegistry(data, List.of(), OutputPolicy.EXPLAIN);
        for (String name : List.of("tomato-small", "potato-seesaw")) {
            ModelFile.write(Zoo.load(name), data.models().resolve(name + ModelFile.EXTENSION));
        }

        for (long day : new long[] {1, 99_999}) {
            Files.setLastModifiedTime(
                    data.models().resolve("tomato-small.leafmodel"), FileTime.from(day, TimeUnit.DAYS));
            registry.update();

            assertThat(registry.listings()).map(ModelListing::name).containsExactly("potato-seesaw", "tomato-small");
            assertThat(ModelListing.needCrop(registry.listings())).isTrue();
        }
        List<ModelListing> named = new FolderRegistry(data, List.of("tomato-small"), OutputPolicy.EXPLAIN).listings();
        assertThat(ModelListing.needCrop(named)).isFalse();
        assertThat(ModelListing.find(named, "")).map(ModelListing::name).contains("tomato-small");
    }

    @Test
    void aPolicyIsFollowedAsWrittenOrTheLeastIsReleased(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder);
        var registry = new FolderRegistry(data, List.of("tomato-small", "potato-seesaw"), OutputPolicy.EXPLAIN);
        Map<String, String> expected = Map.of(
                "\"tomato-small\" = scores", "scores explain",
                "\u201Ctomato\u201D: 'label'", "label explain",
                "tomato, potato = scores", "scores scores",
                "\n", "label label",
                "# tomato = scores", "label label",
                "tomato = explain\ntomato-smal = label", "label label",
                "tomato and potato = scores", "label label",
                "tomato = scores, potato = label", "label label");

        for (var each : expected.entrySet()) {
            Files.writeString(data.policies(), each.getKey());
            assertThat(releases(registry)).as(each.getKey()).isEqualTo(each.getValue());
        }
        Files.delete(data.policies());
        assertThat(releases(registry)).isEqualTo("explain explain");
        Files.createSymbolicLink(data.policies(), folder.resolve("gone"));
        assertThat(releases(registry)).isEqualTo("label label");
    }

    private static String releases(FolderRegistry registry) throws IOException {
        registry.update();
        return registry.open("tomato-small").spec().policy() + " "
                + registry.open("potato-seesaw").spec().policy();
    }
}
