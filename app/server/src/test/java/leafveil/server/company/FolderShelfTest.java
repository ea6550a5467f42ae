package leafveil.server.company;
import leafveil.models.weights.encoder.Encoder;
import leafveil.models.weights.encoder.EncoderFile;
import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import leafveil.inference.wire.Listing;
import java.nio.file.Path;
import java.io.PrintWriter;
import leafveil.models.plan.Release;
import java.io.StringWriter;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import leafveil.models.zoo.Zoo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

class FolderShelfTest {
    private final Log log = new Log(new PrintWriter(new StringWriter()));

    @Test
    void anEncoderIsOfferedOnlyWhereItsOwnerNamesItAndReleasesScores(@TempDir Path folder) throws IOException {
        DataFolder data = DataFolder.create(folder.resolve("data"));
        EncoderFile.write((Encoder) Zoo.open(Zoo.ENCODER), Files.createDirectories(data.models()).resolve("a" + EncoderFile.EXTENSION));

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
}
