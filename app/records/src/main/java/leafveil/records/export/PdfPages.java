package leafveil.records.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.image.JPEGFactory;

/** A4 pages that text and pictures flow down. Lengths are in points. */
final class PdfPages implements AutoCloseable {
    private static final PDRectangle PAPER = PDRectangle.A4;
    private static final float MARGIN = 50;
    private static final float LEADING = 1.35f;
    private static final float GAP = 8;
    static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    private final PDDocument document = new PDDocument();
    private final PdfText lettering;
    private PDPageContentStream page;
    private float y;

    PdfPages() throws IOException {
        try (InputStream font = Objects.requireNonNull(PDDocument.class.getResourceAsStream(FONT))) {
            lettering = new PdfText(document, font.readAllBytes());
        }
        page = newPage();
    }

    /** Starts a new page unless this much room is left. */
    void keepTogether(float height) throws IOException {
        if (y - height < MARGIN) {
            page.close();
            page = newPage();
        }
    }

    void rule() throws IOException {
        y -= GAP;
        page.setNonStrokingColor(0.8f);
        page.addRect(MARGIN, y, PAPER.getWidth() - 2 * MARGIN, 0.5f);
        page.fill();
        y -= GAP;
    }

    void paragraph(String text, float size, float grey) throws IOException {
        write(text, size, grey, MARGIN);
    }

    /** Pictures in a row, each within a square, with a heading and more lines beside them. */
    void figure(List<Picture> pictures, float side, String heading, List<String> lines) throws IOException {
        keepTogether(side + GAP);
        y -= GAP;
        float x = MARGIN;
        for (Picture picture : pictures) {
            float scale = side / Math.max(picture.width(), picture.height());
            page.drawImage(
                    JPEGFactory.createFromByteArray(document, PictureBytes.jpeg(picture)),
                    x,
                    y - picture.height() * scale,
                    picture.width() * scale,
                    picture.height() * scale);
            x += side + GAP;
        }
        float bottom = y - side;
        PDPageContentStream first = page;
        write(heading, 12, 0, x);
        for (String line : lines) {
            write(line, 9.5f, 0.25f, x);
        }
        y = first.equals(page) ? Math.min(y, bottom) : y;
    }

    void save(OutputStream out) throws IOException {
        page.close();
        document.save(out);
    }

    private void write(String text, float size, float grey, float left) throws IOException {
        for (String line : lettering.wrap(text, size, PAPER.getWidth() - MARGIN - left)) {
            keepTogether(size * LEADING);
            page.setNonStrokingColor(grey);
            lettering.draw(page, line, size, left, y - size);
            y -= size * LEADING;
        }
    }

    private PDPageContentStream newPage() throws IOException {
        var sheet = new PDPage(PAPER);
        document.addPage(sheet);
        y = PAPER.getHeight() - MARGIN;
        var content = new PDPageContentStream(document, sheet);
        content.setNonStrokingColor(0.4f);
        lettering.draw(content, String.valueOf(document.getNumberOfPages()), 9, PAPER.getWidth() / 2, MARGIN / 2);
        return content;
    }

    @Override
    public void close() throws IOException {
        document.close();
    }
}
