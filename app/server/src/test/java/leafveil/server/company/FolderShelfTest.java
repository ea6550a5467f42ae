package leafveil.server.company;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import leafveil.inference.wire.Listing;
import leafveil.models.plan.Release;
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
}
