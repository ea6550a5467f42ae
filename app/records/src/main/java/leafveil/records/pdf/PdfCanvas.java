package leafveil.records.pdf;

import java.awt.Color;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.graphics.image.JPEGFactory;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;

/** Draws on one page. Lengths are in points from its top left corner, and colours are {@code 0xRRGGBB}. */
public final class PdfCanvas {
    private static final float BOLD_STROKE = 0.036f;

    private final PDDocument document;
    private final PdfText lettering;
    private final PDPageContentStream content;
    private final float pageHeight;

    PdfCanvas(PDDocument document, PDPage page, PdfText lettering) throws IOException {
        this.document = document;
        this.lettering = lettering;
        content = new PDPageContentStream(document, page, PDPageContentStream.AppendMode.APPEND, true);
        content.setLineJoinStyle(1);
        pageHeight = page.getMediaBox().getHeight();
    }

    /** Wrapped to a width. Returns its height. */
    public float text(String text, TextStyle style, float left, float top, float width) throws IOException {
        List<String> lines = lettering.wrap(text, style.size(), width);
        for (int at = 0; at < lines.size(); at++) {
            write(lines.get(at), style, left, top + at * style.lineHeight());
        }
        return lines.size() * style.lineHeight();
    }

    /** One line, of which the fraction {@code before} lies left of {@code x}: 0.5 centres it. Returns its width. */
    public float label(String text, TextStyle style, float x, float top, float before) throws IOException {
        String line = String.join(" ", lettering.wrap(text, style.size(), Float.MAX_VALUE));
        float width = lettering.widthOf(line, style.size());
        write(line, style, x - before * width, top);
        return width;
    }

    public void rectangle(int colour, float left, float top, float width, float height) throws IOException {
        content.setNonStrokingColor(new Color(colour));
        content.addRect(left, pageHeight - top - height, width, height);
        content.fill();
    }

    /** Through points given as x, y, x, y. */
    public void line(int colour, float thickness, float... points) throws IOException {
        pen(colour, thickness);
        trace(points);
        content.stroke();
    }

    public void polygon(int fill, int edge, float thickness, float... points) throws IOException {
        content.setNonStrokingColor(new Color(fill));
        pen(edge, thickness);
        trace(points);
        content.closeAndFillAndStroke();
    }

    /** As large as fits the box, at its left and its bottom. */
    public void image(byte[] jpeg, float left, float top, float width, float height) throws IOException {
        PDImageXObject image = JPEGFactory.createFromByteArray(document, jpeg);
        float scale = Math.min(width / image.getWidth(), height / image.getHeight());
        content.drawImage(image, left, pageHeight - top - height, image.getWidth() * scale, image.getHeight() * scale);
    }

    void write(String line, TextStyle style, float left, float top) throws IOException {
        content.setNonStrokingColor(new Color(style.colour()));
        if (style.bold()) {
            pen(style.colour(), style.size() * BOLD_STROKE);
        }
        lettering.draw(content, line, style.size(), style.bold(), left, pageHeight - top - style.size());
    }

    void close() throws IOException {
        content.close();
    }

    private void pen(int colour, float thickness) throws IOException {
        content.setStrokingColor(new Color(colour));
        content.setLineWidth(thickness);
    }

    private void trace(float[] points) throws IOException {
        content.moveTo(points[0], pageHeight - points[1]);
        for (int at = 2; at < points.length; at += 2) {
            content.lineTo(points[at], pageHeight - points[at + 1]);
        }
    }
}
