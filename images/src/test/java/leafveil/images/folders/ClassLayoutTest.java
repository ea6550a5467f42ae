package leafveil.images.folders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassLayoutTest {
    @TempDir
    Path folder;

    @Test
    void roboflowsTableGivesEachPhotoItsOneClass() throws IOException {
        Files.writeString(folder.resolve("_classes.csv"), """
                filename, Unlabeled, healthy, late blight
                b.jpg, 0, 0, 1
                a.jpg, 0, 1, 0
                both.jpg, 0, 1, 1
                none.jpg, 1, 0, 0
                """);

        ClassLayout layout = ClassLayout.of(folder);

        assertThat(layout.photos())
                .isEqualTo(Map.of(
                        "healthy", List.of(folder.resolve("a.jpg")), "late blight", List.of(folder.resolve("b.jpg"))));
        assertThat(layout.leftOut())
                .map(note -> note.replace(folder.toString(), ""))
                .containsExactly("Skipped /both.jpg: it has several classes", "Skipped /none.jpg: it has no class");
    }

    @Test
    void aYoloLayoutIsNamed() throws IOException {
        Files.createDirectories(folder.resolve("images/train"));
        Files.createDirectories(folder.resolve("labels/train"));

        assertThat(Split.cropsIn(folder)).isEmpty();
        assertThatThrownBy(() -> ClassLayout.of(folder)).hasMessageContaining("YOLO");
    }
}
