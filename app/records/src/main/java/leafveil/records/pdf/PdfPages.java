package leafveil.records.pdf;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import leafveil.images.Picture;
import leafveil.images.decoding.PictureBytes;
import leafveil.io.AtomicFile;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;

/** A4 pages that text and pictures flow down. Lengths are in points. */
public final class PdfPages implements AutoCloseable {
    public static final float LEFT = 48;
    public static final float WIDTH = PDRectangle.A4.getWidth() - 2 * LEFT;

    private static final float TOP = 46;
    private static final float BOTTOM = PDRectangle.A4.getHeight() - 52;
    private static final int RULE = 0xD5DAD6;

    private final PDDocument document = new PDDocument();
    private final PdfText lettering = new PdfText(document);
    private final String title;
    private PdfCanvas canvas = newPage();
    private float y = TOP;

    /** The title is the file's, and stands at the foot of each page beside its number. */
    public PdfPages(String title) throws IOException {
        this.title = title;
        document.getDocumentInformation().setTitle(title);
    }

    /** Kept with the first lines that follow it. */
    public void heading(String text) throws IOException {
        keepTogether(80);
        space(14);
        paragraph(text, TextStyle.HEADING);
        space(5);
    }

    public void paragraph(String text, TextStyle style) throws IOException {
        paragraph(text, style, 0);
    }

    public void paragraph(String text, TextStyle style, float indent) throws IOException {
        for (String line : wrap(text, style, WIDTH - indent)) {
            float top = take(style.lineHeight());
            canvas.write(line, style, LEFT + indent, top);
        }
    }

    /** Scaled to a width. */
    public void picture(Picture picture, float width) throws IOException {
        float height = width * picture.height() / picture.width();
        float top = take(height);
        canvas.image(PictureBytes.jpeg(picture), LEFT, top, width, height);
    }

    public void rule() throws IOException {
        canvas.rectangle(RULE, LEFT, y, WIDTH, 0.5f);
    }

    /** None is left at the top of a page. */
    public void space(float height) {
        y += y > TOP ? height : 0;
    }

    /** Starts a new page unless this much room is left. */
    public void keepTogether(float height) throws IOException {
        if (height > room()) {
            pageBreak();
        }
    }

    /** Does nothing on a page that is still empty. */
    public void pageBreak() throws IOException {
        if (y > TOP) {
            canvas.close();
            canvas = newPage();
            y = TOP;
        }
    }

    /** Sets aside a band to draw in, on the next page if need be, and returns its top. */
    public float take(float height) throws IOException {
        keepTogether(height);
        y += height;
        return y - height;
    }

    /** The current page's, so ask for it after {@link #take}. */
    public PdfCanvas canvas() {
        return canvas;
    }

    /** The height that is left on this page. */
    public float room() {
        return BOTTOM - y;
    }

    public float heightOf(String text, TextStyle style, float width) throws IOException {
        return wrap(text, style, width).size() * style.lineHeight();
    }

    public float widthOf(String line, TextStyle style) throws IOException {
        return lettering.widthOf(String.join(" ", wrap(line, style, Float.MAX_VALUE)), style.size());
    }

    /** As much of the text as fits one line, with an ellipsis for the rest. */
    public String shortened(String text, TextStyle style, float width) throws IOException {
        List<String> lines = wrap(text, style, width);
        return lines.size() <= 1
                ? text
                : wrap(text, style, width - style.size()).getFirst().strip() + "…";
    }

    /** Numbers the pages, and replaces the file whole or not at all. */
    public void save(Path file) throws IOException {
        canvas.close();
        int pages = document.getNumberOfPages();
        int number = 0;
        String foot = shortened(title, TextStyle.SMALL, WIDTH - 60);
        for (PDPage page : document.getPages()) {
            var footer = new PdfCanvas(document, page, lettering);
            footer.label(foot, TextStyle.SMALL, LEFT, BOTTOM + 16, 0);
            footer.label(++number + " / " + pages, TextStyle.SMALL, LEFT + WIDTH, BOTTOM + 16, 1);
            footer.close();
        }
        AtomicFile.write(file, document::save);
    }

    private List<String> wrap(String text, TextStyle style, float width) throws IOException {
        return lettering.wrap(text, style.size(), width);
    }

    private PdfCanvas newPage() throws IOException {
        var page = new PDPage(PDRectangle.A4);
        document.addPage(page);
        return new PdfCanvas(document, page, lettering);
    }

    @Override
    public void close() throws IOException {
        document.close();
    }
}
