package leafveil.images;

import static org.assertj.core.api.Assertions.assertThat;

import leafveil.images.decoding.PhotoReader;
import leafveil.images.decoding.PhotoReaderTest;
import leafveil.images.input.Resize;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ResizeTest {
    /** Pillow made the expected pictures, and OpenCV's INTER_LINEAR that of Keras. Each rounds in its own way. */
    @ParameterizedTest
    @EnumSource(value = Resize.class, names = "AREA", mode = EnumSource.Mode.EXCLUDE)
    void eachResizeGivesItsLibrarysPixels(Resize resize) throws Exception {
        Picture noise = PhotoReader.read(PhotoReaderTest.form("noise.png"));
        Picture expected = PhotoReader.read(PhotoReaderTest.form("noise-" + resize + ".png"));

        assertThat(PhotoReaderTest.difference(resize.apply(noise, 14, 14), expected))
                .isLessThan(resize == Resize.KERAS ? 0.4 : 0.01);
    }
}
