package leafveil.common.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import leafveil.images.folders.Split;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.Taxonomy;
import leafveil.models.spec.labels.Labels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelledFolderTest {
    @Test
    void classFoldersMayBeNamedAsPeopleNameThem(@TempDir Path folder) throws IOException {
        var model = new ModelMetadata("m", "tomato", "f", "i", List.of("early-blight", "healthy"));
        for (String name : List.of("Early blight", "Tomato___healthy")) {
            Files.createFile(Files.createDirectory(folder.resolve(name)).resolve("a.jpg"));
        }
        assertThat(LabelledFolder.of(folder, model, Labels.NONE, "", Split.TEST)
                        .truths()
                        .values())
                .map(Taxonomy.Taxon::label)
                .containsExactly("early-blight", "healthy");

        Files.createFile(Files.createDirectory(folder.resolve("blight")).resolve("a.jpg"));
        assertThatIOException()
                .isThrownBy(() -> LabelledFolder.of(folder, model, Labels.NONE, "", Split.TEST))
                .withMessageContaining("no class 'blight'");
    }
}
