package leafveil.records.export;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import leafveil.records.history.Ailment;
import leafveil.records.history.Fields.Spot;
import leafveil.records.history.Outcome;
import leafveil.records.pdf.PdfCanvas;
import leafveil.records.pdf.TextStyle;
import leafveil.records.photos.Place;

/** Where a visit's photos were taken, with north up and a scale bar. */
record MapFigure(PdfCanvas canvas, ReportWords words, float left, float top, float width, float height) {
    private static final float MARGIN = 12;
    private static final float CAPTION = 16;
    private static final int INK = 0x5A625D;

    void draw(List<Spot> spots, Map<Ailment, Marker> markers) throws IOException {
        Place first = spots.getFirst().place();
        canvas.label(
                words.text(
                        "map",
                        Place.rounded(first.latitude()).toPlainString(),
                        Place.rounded(first.longitude()).toPlainString()),
                TextStyle.SMALL,
                left,
                top,
                0);
        float bottom = top + height - CAPTION;
        canvas.rectangle(0xF3F5F2, left, top + CAPTION, width, height - 2 * CAPTION);
        MapLayout layout = MapLayout.of(
                spots.stream().map(Spot::place).toList(), width - 4 * MARGIN, height - 2 * CAPTION - 2 * MARGIN);
        // The sick are drawn last, and so on top.
        for (Spot spot : spots.stream()
                .sorted(Comparator.comparing(each -> each.outcome() == Outcome.SICK))
                .toList()) {
            markerOf(spot, markers)
                    .draw(
                            canvas,
                            left + 2 * MARGIN + (float) layout.x(spot.place()),
                            top + CAPTION + MARGIN + (float) layout.y(spot.place()));
        }
        north(left + width - 9, top + CAPTION + 5);
        scale(layout, bottom + 10);
        float x = left + 4;
        for (Map.Entry<Marker, String> key :
                List.of(Map.entry(Marker.HEALTHY, "map.healthy"), Map.entry(Marker.UNSURE, "map.unsure"))) {
            key.getKey().draw(canvas, x, bottom + 9);
            x += canvas.label(words.text(key.getValue()), TextStyle.SMALL, x + 6, bottom + 4, 0) + 16;
        }
    }

    private static Marker markerOf(Spot spot, Map<Ailment, Marker> markers) {
        return switch (spot.outcome()) {
            case HEALTHY -> Marker.HEALTHY;
            case UNSURE, NO_DIAGNOSIS -> Marker.UNSURE;
            case SICK ->
                markers.getOrDefault(
                        new Ailment(Objects.requireNonNull(spot.crop()), Objects.requireNonNull(spot.label())),
                        Marker.OTHER_AILMENT);
        };
    }

    private void north(float x, float y) throws IOException {
        canvas.line(INK, 0.7f, x - 2.5f, y + 4, x, y, x + 2.5f, y + 4, x, y, x, y + 12);
        canvas.label("N", TextStyle.SMALL, x, y + 12, 0.5f);
    }

    private void scale(MapLayout layout, float y) throws IOException {
        float right = left + width;
        float start = right - (float) layout.barLength();
        canvas.line(INK, 0.8f, start, y - 3, start, y + 1, right, y + 1, right, y - 3);
        long metres = layout.barMetres();
        String length = metres < 1000 ? words.text("metres", metres) : words.text("kilometres", metres / 1000);
        canvas.label(length, TextStyle.SMALL, start - 4, y - 6, 1);
    }
}
