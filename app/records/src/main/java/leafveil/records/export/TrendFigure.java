package leafveil.records.export;

import java.io.IOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import leafveil.images.Rgb;
import leafveil.records.history.Ailment;
import leafveil.records.history.FieldHistory;
import leafveil.records.history.Incidence;
import leafveil.records.history.Visit;
import leafveil.records.pdf.PdfCanvas;
import leafveil.records.pdf.TextStyle;

/** The share of plants with each ailment over a field's last visits, with each share's interval. */
record TrendFigure(PdfCanvas canvas, ReportWords words, float left, float top, float width, float height) {
    private static final int MAX_VISITS = 8;
    private static final float AXIS = 28;
    private static final float PADDING = 22;
    private static final float LABEL_WIDTH = 36;

    /** The series stand this far apart, so that equal shares do not hide each other. */
    private static final float DODGE = 3;

    void draw(FieldHistory field, Map<Ailment, Marker> markers) throws IOException {
        List<LocalDate> dates = field.visits().stream()
                .skip(Math.max(0, field.visits().size() - MAX_VISITS))
                .map(Visit::date)
                .toList();
        canvas.label(words.text("trend"), TextStyle.SMALL, left, top, 0);
        axes(dates);
        float shift = -DODGE * (markers.size() - 1) / 2;
        for (Map.Entry<Ailment, Marker> series : markers.entrySet()) {
            series(field.trend(series.getKey()).tailMap(dates.getFirst(), true), series.getValue(), dates, shift);
            shift += DODGE;
        }
    }

    private void axes(List<LocalDate> dates) throws IOException {
        for (int quarter = 0; quarter <= 4; quarter++) {
            float y = y(quarter / 4.0);
            canvas.line(quarter == 0 ? 0x8A918C : 0xE3E7E3, 0.5f, left + AXIS, y, left + width, y);
            canvas.label(words.text("percent", quarter / 4.0), TextStyle.SMALL, left + AXIS - 3, y - 5, 1);
        }
        float free = Float.MAX_VALUE;
        for (LocalDate date : dates.reversed()) {
            float x = x(date, dates);
            canvas.line(0x8A918C, 0.5f, x, y(0), x, y(0) + 3);
            if (x <= free) {
                float used = canvas.label(words.day(date, dates.getLast()), TextStyle.SMALL, x, y(0) + 6, 0.5f);
                free = x - Math.max(LABEL_WIDTH, used + 16);
            }
        }
    }

    private void series(Map<LocalDate, Incidence> trend, Marker marker, List<LocalDate> dates, float shift)
            throws IOException {
        float[] points = new float[2 * trend.size()];
        int at = 0;
        for (Map.Entry<LocalDate, Incidence> visit : trend.entrySet()) {
            float x = x(visit.getKey(), dates) + shift;
            Incidence found = visit.getValue();
            canvas.line(Rgb.mix(marker.colour(), 0xFFFFFF, 0.6), 1, x, y(found.low()), x, y(found.high()));
            points[at++] = x;
            points[at++] = y(found.share());
        }
        canvas.line(marker.colour(), 1.4f, points);
        for (at = 0; at < points.length; at += 2) {
            marker.draw(canvas, points[at], points[at + 1]);
        }
    }

    private float x(LocalDate date, List<LocalDate> dates) {
        float along = (float) ChronoUnit.DAYS.between(dates.getFirst(), date)
                / ChronoUnit.DAYS.between(dates.getFirst(), dates.getLast());
        return left + AXIS + PADDING + along * (width - AXIS - 2 * PADDING);
    }

    private float y(double share) {
        return (float) (top + height - 18 - share * (height - 38));
    }
}
