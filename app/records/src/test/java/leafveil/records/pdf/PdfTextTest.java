package leafveil.records.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.junit.jupiter.api.Test;

class PdfTextTest {
    @Test
    void aLetterIsDrawnFromAFontThatHasItOrSpelledOut() throws IOException {
        try (var document = new PDDocument()) {
            // The last is for private use, so no font should have it.
            assertThat(new PdfText(document).wrap("खेत ไร่ 田 \uDBFF\uDF00", 10, 500))
                    .containsExactly("खेत ไร่ 田 [U+10FF00]");
        }
    }
}
