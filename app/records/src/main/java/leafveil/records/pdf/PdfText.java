package leafveil.records.pdf;

import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.font.FontRenderContext;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.io.InputStream;
import java.text.AttributedString;
import java.text.Bidi;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;

/**
 * Text on a page. The embedded font has Latin, Greek and Cyrillic. Another script is drawn as outlines from the
 * system's fonts, since Java can shape it and PDFBox cannot. A letter that no font has is written as its code point.
 */
final class PdfText {
    private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
    private static final Pattern LETTER_END = Pattern.compile("\\b{g}");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);

    private static final Font SYSTEM = new Font(Font.SANS_SERIF, Font.PLAIN, 1);

    private final PDType0Font font;
    private final CmapLookup glyphs;
    private final Map<Integer, Optional<Font>> fonts = new HashMap<>();

    PdfText(PDDocument document) throws IOException {
        try (InputStream trueType = Objects.requireNonNull(PDDocument.class.getResourceAsStream(FONT))) {
            TrueTypeFont face = new TTFParser().parse(new RandomAccessReadBuffer(trueType));
            // Looking for ligatures takes most of a long report's time.
            face.setEnableGsub(false);
            document.registerTrueTypeFontForClosing(face);
            font = PDType0Font.load(document, face, true);
        }
        glyphs = font.getCmapLookup();
    }

    /** Breaks at line ends, then between words, and within a word that is too long by itself. */
    List<String> wrap(String text, float size, float width) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String paragraph :
                Normalizer.normalize(text, Normalizer.Form.NFC).lines().toList()) {
            String plain = spelledOut(CONTROL.matcher(paragraph).replaceAll(" "));
            if (widthOf(plain, size) <= width) {
                lines.add(plain);
                continue;
            }
            var line = new StringBuilder();
            float used = 0;
            for (String letter : LETTER_END.split(plain, 0)) {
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

    /** Draws a line that {@link #wrap} gave. Bold text is stroked as well as filled, as only one face is at hand. */
    void draw(PDPageContentStream page, String line, float size, boolean bold, float x, float y) throws IOException {
        for (String run : runsOf(line)) {
            if (embeds(run)) {
                page.beginText();
                page.setFont(font, size);
                page.setRenderingMode(bold ? RenderingMode.FILL_STROKE : RenderingMode.FILL);
                page.newLineAtOffset(x, y);
                page.showText(run);
                page.endText();
            } else {
                fill(
                        page,
                        layout(run, size)
                                .getOutline(new AffineTransform(1, 0, 0, -1, x, y))
                                .getPathIterator(null, 0.02));
            }
            x += widthOfRun(run, size);
        }
    }

    float widthOf(String text, float size) throws IOException {
        float width = 0;
        for (String run : runsOf(text)) {
            width += widthOfRun(run, size);
        }
        return width;
    }

    /** The stretches that the embedded font has and lacks. Text that runs from the right is laid out whole. */
    private List<String> runsOf(String text) {
        if (embeds(text) || Bidi.requiresBidi(text.toCharArray(), 0, text.length())) {
            return List.of(text);
        }
        List<String> runs = new ArrayList<>();
        for (String letter : LETTER_END.split(text, 0)) {
            runs.add(!runs.isEmpty() && embeds(runs.getLast()) == embeds(letter) ? runs.removeLast() + letter : letter);
        }
        return List.copyOf(runs);
    }

    private float widthOfRun(String run, float size) throws IOException {
        return embeds(run)
                ? font.getStringWidth(run) * size / 1000
                : layout(run, size).getAdvance();
    }

    private boolean embeds(String text) {
        return text.codePoints()
                .allMatch(letter -> glyphs.getGlyphId(letter) != 0 && (letter < 0x590 || letter >= 0x1E00));
    }

    private String spelledOut(String text) {
        return embeds(text)
                ? text
                : text.codePoints()
                        .mapToObj(letter -> embeds(Character.toString(letter))
                                        || fontFor(letter).isPresent()
                                ? Character.toString(letter)
                                : "[U+%04X]".formatted(letter))
                        .collect(Collectors.joining());
    }

    /** Java's own fallback knows only some of the installed fonts. */
    private Optional<Font> fontFor(int letter) {
        return fonts.computeIfAbsent(
                letter,
                _ -> SYSTEM.canDisplay(letter)
                        ? Optional.of(SYSTEM)
                        : Stream.of(GraphicsEnvironment.getLocalGraphicsEnvironment()
                                        .getAllFonts())
                                .filter(each -> each.canDisplay(letter))
                                .findFirst());
    }

    private TextLayout layout(String text, float size) {
        var styled = new AttributedString(text);
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            styled.addAttribute(
                    TextAttribute.FONT,
                    fontFor(text.codePointAt(at)).orElse(SYSTEM).deriveFont(size),
                    at,
                    text.offsetByCodePoints(at, 1));
        }
        return new TextLayout(styled.getIterator(), EXACT);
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
