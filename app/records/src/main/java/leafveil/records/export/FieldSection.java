package leafveil.records.export;

import static leafveil.records.pdf.PdfPages.LEFT;
import static leafveil.records.pdf.PdfPages.WIDTH;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import leafveil.records.export.Survey.Sighting;
import leafveil.records.history.Ailment;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Fields;
import leafveil.records.history.Incidence;
import leafveil.records.history.Visit;
import leafveil.records.pdf.PdfPages;
import leafveil.records.pdf.PdfTable;
import leafveil.records.pdf.PdfTable.Column;
import leafveil.records.pdf.TextStyle;

/** One field in the report: a table of its ailments, which is also the legend of its trend and its map. */
final class FieldSection {
    private static final float FIGURE_HEIGHT = 170;
    private static final float GAP = 20;

    private final PdfPages pages;
    private final ReportWords words;
    private final FieldHistory field;
    private final List<Sighting> sightings;
    private final Map<Ailment, Marker> markers = new LinkedHashMap<>();

    FieldSection(PdfPages pages, ReportWords words, FieldHistory field) {
        this.pages = pages;
        this.words = words;
        this.field = field;
        sightings = Survey.sightingsIn(field);
        sightings.stream()
                .limit(Marker.AILMENTS.size())
                .forEach(each -> markers.put(each.ailment(), Marker.AILMENTS.get(markers.size())));
    }

    /** {@code spots} are the places of the latest visit. */
    void write(List<Fields.Spot> spots) throws IOException {
        Visit visit = field.visits().getLast();
        boolean trend = field.visits().size() > 1 && !field.name().isEmpty() && !markers.isEmpty();
        boolean figures = trend || !spots.isEmpty();
        pages.keepTogether(85 + 19 * Math.min(sightings.size(), 12) + (figures ? FIGURE_HEIGHT : 0));
        pages.space(18);
        pages.paragraph(words.field(field.name()), TextStyle.BOLD.sized(12));
        pages.paragraph(
                words.text(
                        "field.visit",
                        words.date(visit.date()),
                        visit.plants(),
                        visit.sick(),
                        visit.healthy(),
                        visit.unsure()),
                TextStyle.MUTED.sized(9));
        table();
        if (figures) {
            pages.space(8);
            float top = pages.take(FIGURE_HEIGHT);
            float width = (WIDTH - GAP) / 2;
            if (trend) {
                new TrendFigure(pages.canvas(), words, LEFT, top, spots.isEmpty() ? WIDTH : width, FIGURE_HEIGHT)
                        .draw(field, markers);
            }
            if (!spots.isEmpty()) {
                new MapFigure(pages.canvas(), words, trend ? LEFT + width + GAP : LEFT, top, width, FIGURE_HEIGHT)
                        .draw(spots, markers);
            }
        }
    }

    private void table() throws IOException {
        pages.space(3);
        var table = new PdfTable(
                pages,
                TextStyle.PLAIN.sized(9),
                List.of(
                        new Column("", 14),
                        new Column(words.text("column.ailment"), 130),
                        new Column(words.text("column.plants"), 48),
                        new Column(words.text("column.share"), 96),
                        new Column(words.text("column.severity"), 56),
                        new Column(words.text("column.change"), WIDTH - 344)));
        for (Sighting sighting : sightings) {
            Incidence now = sighting.now();
            Double severity = now.severity();
            float top = table.row(List.of(
                    "",
                    words.ailment(sighting.ailment()),
                    words.count(now),
                    words.text("share", now.share(), now.low(), now.high()),
                    severity == null ? "–" : words.text("severity", severity),
                    words.change(sighting)));
            markers.getOrDefault(sighting.ailment(), Marker.OTHER_AILMENT).draw(pages.canvas(), LEFT + 5, top + 6);
        }
    }
}
