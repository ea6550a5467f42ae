package leafveil.client.export;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType0Font;

/**
 * Text on a page. The embedded font has Latin, Greek and Cyrillic. A line in another script is drawn as outlines from the
 * system's fonts, since Java can shape it and PDFBox cannot.
 */
final class Lettering {
    private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);

    private final PDType0Font font;
    private final CmapLookup glyphs;

    Lettering(PDDocument document, byte[] trueType) throws IOException {
        font = PDType0Font.load(document, new ByteArrayInputStream(trueType));
        glyphs = font.getCmapLookup();
    }

    /** Breaks at line ends, then between words, and within a word that is too long by itself. */
    List<String> wrap(String text, float size, float width) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String paragraph :
                Normalizer.normalize(text, Normalizer.Form.NFC).lines().toList()) {
            var line = new StringBuilder();
            float used = 0;
            for (String letter : paragraph.replaceAll("\\p{Cc}", " ").split("\\b{g}", 0)) {
                used += widthOf(letter, size);
                if (used > width) {
                    int end = line.lastIndexOf(" ") > 0 ? line.lastIndexOf(" ") + 1 : line.length();
                    lines.add(line.substring(0, end));
                    used = widthOf(line.delete(0, end) + letter, size);
                }
                line.append(letter);
            }
            lines.add(line.toString());
        }
        return lines;
    }

    void draw(PDPageContentStream page, String line, float size, float x, float y) throws IOException {
        if (!embeds(line)) {
            fill(
                    page,
                    layout(line, size)
                            .getOutline(new AffineTransform(1, 0, 0, -1, x, y))
                            .getPathIterator(null, 0.02));
            return;
        }
        page.beginText();
        page.setFont(font, size);
        page.newLineAtOffset(x, y);
        page.showText(line);
        page.endText();
    }

    private float widthOf(String text, float size) throws IOException {
        return embeds(text)
                ? font.getStringWidth(text) * size / 1000
                : layout(text, size).getAdvance();
    }

    private boolean embeds(String text) {
        return text.codePoints()
                .allMatch(letter -> glyphs.getGlyphId(letter) != 0 && (letter < 0x590 || letter >= 0x1E00));
    }

    private static TextLayout layout(String text, float size) {
        return new TextLayout(text, new Font(Font.SANS_SERIF, Font.PLAIN, 1).deriveFont(size), EXACT);
    }

    private static void fill(PDPageContentStream page, PathIterator outline) throws IOException {
        for (float[] point = new float[6]; !outline.isDone(); outline.next()) {
            switch (outline.currentSegment(point)) {
                case PathIterator.SEG_MOVETO -> page.moveTo(point[0], point[1]);
                case PathIterator.SEG_LINETO -> page.lineTo(point[0], point[1]);
                default -> page.closePath();
            }
        }
        page.fill();
    }
}
