package leafveil.records.export;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import leafveil.io.Progress;
import leafveil.models.spec.ModelMetadata;
import leafveil.records.history.LeafRecord;
import leafveil.records.history.ModelAnswer;
import leafveil.records.history.PlantDetails;
import leafveil.records.history.RecordFilter;
import leafveil.records.history.Records;
import leafveil.records.pdf.PdfPages;
import leafveil.records.pdf.PdfTable;
import leafveil.records.pdf.PdfTable.Column;
import leafveil.records.pdf.TextStyle;

/** The report's appendix: a row for each photo, with the scout's notes. */
record PhotoList(PdfPages pages, ReportWords words) {
    /** About 120 pages. */
    private static final int MAX_ROWS = 5000;

    private static final TextStyle CELL = TextStyle.PLAIN.sized(8);

    void write(Records records, RecordFilter filter, Progress progress) throws IOException {
        List<Long> ids = records.ids(filter);
        List<LeafRecord> leaves = records.get(ids.subList(0, Math.min(MAX_ROWS, ids.size()))).stream()
                .sorted(Comparator.comparing((LeafRecord leaf) -> leaf.details().date(), Comparator.reverseOrder())
                        .thenComparing(leaf -> leaf.details().field())
                        .thenComparingLong(LeafRecord::plant)
                        .thenComparingLong(LeafRecord::id))
                .toList();
        pages.pageBreak();
        pages.heading(words.text("list"));
        pages.paragraph(
                words.text(ids.size() > MAX_ROWS ? "list.cut" : "list.count", ids.size(), MAX_ROWS), TextStyle.SMALL);
        pages.space(4);
        var table = new PdfTable(
                pages,
                CELL,
                List.of(
                        new Column(words.text("column.date"), 50),
                        new Column(words.text("column.field"), 80),
                        new Column(words.text("column.photo"), 74),
                        new Column(words.text("column.crop"), 48),
                        new Column(words.text("column.result"), 118),
                        new Column(words.text("column.severity"), 54),
                        new Column(words.text("column.source"), PdfPages.WIDTH - 424)));
        Set<Long> noted = new HashSet<>();
        int done = 0;
        for (LeafRecord leaf : leaves) {
            table.row(cellsOf(leaf));
            String note = leaf.details().note();
            if (!note.isEmpty() && noted.add(leaf.plant())) {
                pages.paragraph(words.text("note", note), TextStyle.SMALL, 50);
                pages.space(PdfTable.PADDING);
            }
            progress.advanced("Writing the report", ++done, leaves.size());
        }
    }

    private List<String> cellsOf(LeafRecord leaf) {
        PlantDetails details = leaf.details();
        String crop = leaf.crop();
        Double severity = leaf.severity();
        return List.of(
                details.date().toString(),
                details.field()
                        + (details.field().isEmpty() || details.plant().isEmpty() ? "" : ", ")
                        + details.plant(),
                leaf.name(),
                crop == null ? "" : words.names.title(crop),
                words.result(leaf),
                severity == null ? "" : words.text("severity", severity),
                sourceOf(leaf));
    }

    private String sourceOf(LeafRecord leaf) {
        ModelAnswer answer = leaf.answer();
        String guess = answer.label();
        Double confidence = answer.confidence();
        if (leaf.confirmed()) {
            String crop = answer.crop();
            if (guess == null || crop == null || guess.equals(ModelMetadata.OTHER)) {
                return words.text("source.scout");
            }
            if (!crop.equals(leaf.crop())) {
                return words.text("source.corrected", words.names.name(crop) + ", " + words.names.name(guess));
            }
            return guess.equals(leaf.label())
                    ? words.text("source.scout")
                    : words.text("source.corrected", words.names.name(guess));
        }
        if (leaf.label() == null) {
            return "";
        }
        // No model is ever certain.
        return confidence == null
                ? words.text("source.model")
                : words.text("source.confidence", Math.min(confidence, 0.99));
    }
}
