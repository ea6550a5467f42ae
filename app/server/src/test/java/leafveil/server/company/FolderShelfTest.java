package leafveil.server.company;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Release;
import leafveil.models.weights.ModelFile;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;
import leafveil.models.zoo.Zoo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderShelfTest {
    private final Log log = new Log(new PrintWriter(new StringWriter()));

    @Test
    void anEncoderIsOfferedOnlyWhereItsOwnerNamesItAndReleasesScores(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder.resolve("data"));
        EncoderFile.write(
                (Encoder) Zoo.open(Zoo.ENCODER),
                Files.createDirectories(data.models()).resolve("a" + EncoderFile.EXTENSION));

        assertThat(new FolderShelf(data, List.of("tomato-small"), Release.EXPLAIN, log).listings())
                .map(Listing::name)
                .containsExactly("tomato-small");
        assertThat(new FolderShelf(data, List.of(Zoo.ENCODER), Release.EXPLAIN, log).listings())
                .map(Listing::name)
                .containsExactly(Zoo.ENCODER);
        assertThatIOException()
                .isThrownBy(() -> new FolderShelf(data, List.of(Zoo.ENCODER), Release.LABEL, log))
                .withMessageContaining("cannot be served under the policy label");
    }

    @Test
    void theOrderOfModelsFollowsTheirNamesAndNeverTheirTimes(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder);
        var shelf = new FolderShelf(data, List.of(), Release.EXPLAIN, log);
        for (String name : List.of("tomato-small", "potato-seesaw")) {
            ModelFile.write(Zoo.load(name), data.models().resolve(name + ModelFile.EXTENSION));
        }

        for (long day : new long[] {1, 99_999}) {
            Files.setLastModifiedTime(
                    data.models().resolve("tomato-small.leafmodel"), FileTime.from(day, TimeUnit.DAYS));
            shelf.update();

            assertThat(shelf.listings()).map(Listing::name).containsExactly("potato-seesaw", "tomato-small");
            assertThat(Listing.needCrop(shelf.listings())).isTrue();
        }
        List<Listing> named = new FolderShelf(data, List.of("tomato-small"), Release.EXPLAIN, log).listings();
        assertThat(Listing.needCrop(named)).isFalse();
        assertThat(Listing.find(named, "")).map(Listing::name).contains("tomato-small");
    }

    @Test
    void aPolicyIsFollowedAsWrittenOrTheLeastIsReleased(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder);
        var shelf = new FolderShelf(data, List.of("tomato-small", "potato-seesaw"), Release.EXPLAIN, log);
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
            assertThat(releases(shelf)).as(each.getKey()).isEqualTo(each.getValue());
        }
        Files.delete(data.policies());
        assertThat(releases(shelf)).isEqualTo("explain explain");
        Files.createSymbolicLink(data.policies(), folder.resolve("gone"));
        assertThat(releases(shelf)).isEqualTo("label label");
    }

    private static String releases(FolderShelf shelf) throws IOException {
        shelf.update();
        return shelf.open("tomato-small").profile().release() + " "
                + shelf.open("potato-seesaw").profile().release();
    }
}
