package leafveil.records.pdf;

import java.io.IOException;
import java.util.List;

/** Rows of wrapped cells, under a header that is repeated on each page. */
public final class PdfTable {
    public static final float PADDING = 3;

    private static final float GUTTER = 6;

    public record Column(String title, float width) {}

    private final PdfPages pages;
    private final TextStyle style;
    private final List<Column> columns;
    private boolean started;

    public PdfTable(PdfPages pages, TextStyle style, List<Column> columns) {
        this.pages = pages;
        this.style = style;
        this.columns = columns;
    }

    public float left(int column) {
        return PdfPages.LEFT
                + (float) columns.stream()
                        .limit(column)
                        .mapToDouble(Column::width)
                        .sum();
    }

    /** The room that a row needs, with the header if it is the first. */
    public float heightOf(List<String> cells) throws IOException {
        return height(cells, style) + (started ? 0 : height(titles(), TextStyle.SMALL));
    }

    /** Returns the top of the row's text, for what the caller draws in it. */
    public float row(List<String> cells) throws IOException {
        if (heightOf(cells) > pages.room()) {
            pages.pageBreak();
            started = false;
        }
        if (!started) {
            draw(titles(), TextStyle.SMALL);
            started = true;
        }
        pages.rule();
        return draw(cells, style);
    }

    private List<String> titles() {
        return columns.stream().map(Column::title).toList();
    }

    private float height(List<String> cells, TextStyle cellStyle) throws IOException {
        float height = 0;
        for (int at = 0; at < cells.size(); at++) {
            height = Math.max(height, pages.heightOf(cells.get(at), cellStyle, columns.get(at).width - GUTTER));
        }
        return height + 2 * PADDING;
    }

    private float draw(List<String> cells, TextStyle cellStyle) throws IOException {
        float top = pages.take(height(cells, cellStyle)) + PADDING;
        for (int at = 0; at < cells.size(); at++) {
            pages.canvas().text(cells.get(at), cellStyle, left(at), top, columns.get(at).width - GUTTER);
        }
        return top;
    }
}
