package leafveil.models.training.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import leafveil.images.decoding.PhotoReader;
import leafveil.images.drawn.LeafPainter;
import leafveil.images.drawn.Lesions;
import leafveil.images.input.LeafGrid;
import leafveil.images.leaf.Inspection;
import leafveil.io.Progress;
import leafveil.models.spec.LeafGridSpec;
import leafveil.models.spec.ModelMetadata;
import leafveil.models.spec.labels.Labels;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeafGridDataTest {
    @TempDir
    Path folder;

    private final List<String> notes = new CopyOnWriteArrayList<>();

    @Test
    void trainingSeesAPhotoAsADiagnosisDoes() throws IOException {
        draw("a", 1, 2);
        draw("b", 3, 4);
        int[] diagnosed = LeafGrid.of(
                Inspection.of(PhotoReader.read(folder.resolve("a/2.png"))).leaf());

        assertThat(load(Labels.NONE).heldOut().getFirst().input(LeafGridSpec.SHAPE))
                .isEqualTo(diagnosed);
    }

    @Test
    void aClassGoesByItsNameWhateverItsFolder() throws IOException {
        draw("Training Set/0", 1);
        draw("Training Set/1", 2, 3);
        draw("Validation/rust", 4);

        LeafGridData data = load(Labels.read(Files.writeString(folder.resolve("labels"), "rust\nhealthy")));

        assertThat(data.classes()).containsExactly("healthy", "rust", ModelMetadata.OTHER);
        assertThat(data.labels()).startsWith(0, 0, 1);
        assertThat(data.heldOut()).extracting(Sample::label).containsExactly(1);
        assertThatThrownBy(() -> load(Labels.NONE)).hasMessageContaining("--labels");
    }

    @Test
    void aSmallerCopyInAnotherSplitIsReportedAndOtherPhotosAreNot() throws IOException {
        draw("train/a", 1, 2, 3, 4);
        draw("train/b", 5, 6, 7, 8);
        draw("val/a", 9, 10);
        draw("test/b", 11, 12);
        ImageIO.write(
                PhotoReader.read(folder.resolve("train/b/6.png")).within(90).toImage(),
                "jpg",
                folder.resolve("test/b/copy.jpg").toFile());

        load(Labels.NONE);

        assertThat(notes).hasSize(2);
        assertThat(notes.getLast()).contains("copy.jpg", "6.png");
    }

    @Test
    void aSmallClassIsShownMoreOften() throws IOException {
        draw("train/large", IntStream.range(0, 30).toArray());
        draw("train/small", 30, 31);
        draw("val/large", 32);

        List<Sample> epoch =
                new BatchSampler(load(Labels.NONE), 1, 1).batches(0).getFirst();

        assertThat(epoch).filteredOn(sample -> sample.label() == 0).hasSize(30);
        assertThat(epoch).filteredOn(sample -> sample.label() == 1).hasSize(5);
    }

    private void draw(String place, int... seeds) throws IOException {
        for (int seed : seeds) {
            Path file = Files.createDirectories(folder.resolve(place)).resolve(seed + ".png");
            ImageIO.write(
                    new LeafPainter(seed, 0x4C7040, Lesions.NONE)
                            .paint(112, 0xC0C0C0)
                            .toImage(),
                    "png",
                    file.toFile());
        }
    }

    private LeafGridData load(Labels labels) throws IOException {
        return LeafGridData.load(new PhotoFolder(folder, List.of(), labels), 1, new Progress() {
            @Override
            public void note(String text) {
                notes.add(text);
            }

            @Override
            public void advanced(String task, int done, int total) {}
        });
    }
}
