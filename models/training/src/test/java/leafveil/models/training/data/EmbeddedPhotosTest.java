package leafveil.models.training.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import leafveil.images.folders.Split;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedPhotosTest {
    @ParameterizedTest
    @CsvSource({"50, 0, 0, 0", "50, 3, 150, 50", "400, 1, 150, 150", "400, 4, 600, 400"})
    void aClassSharesOutItsViewsAmongItsTrainingPhotos(int photos, int views, int total, int varied) {
        List<CropIndex.Entry> entries = IntStream.range(-10, photos)
                .mapToObj(i -> new CropIndex.Entry(
                        Path.of(i + ".jpg"), i < 0 ? Split.VALIDATION : Split.TRAINING, "bean/rust", 0))
                .toList();

        Map<CropIndex.Entry, Integer> counts = EmbeddedPhotos.viewCounts(entries, views);

        assertThat(counts.keySet()).hasSize(varied).noneMatch(entry -> entry.split() == Split.VALIDATION);
        assertThat(counts.values().stream().mapToInt(count -> count).sum()).isEqualTo(total);
    }
}
