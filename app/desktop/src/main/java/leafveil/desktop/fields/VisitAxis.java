package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.dayText;

import java.time.LocalDate;
import java.util.List;
import javafx.scene.chart.ValueAxis;

/** A time axis, in days since 1970, with a tick at each visit. JavaFX hides the labels that would collide. */
final class VisitAxis extends ValueAxis<Number> {
    private static final double MARGIN = 0.12;

    private final List<Number> days;

    /** The dates are in order. */
    VisitAxis(List<LocalDate> visits) {
        days = visits.stream().<Number>map(LocalDate::toEpochDay).toList();
        double first = days.getFirst().doubleValue();
        double last = days.getLast().doubleValue();
        double margin = MARGIN * Math.max(1, last - first);
        setAutoRanging(false);
        setLowerBound(first - margin);
        setUpperBound(last + margin);
    }

    @Override
    protected List<Number> calculateTickValues(double length, Object range) {
        return days;
    }

    @Override
    protected List<Number> calculateMinorTickMarks() {
        return List.of();
    }

    @Override
    protected String getTickMarkLabel(Number day) {
        return dayText(LocalDate.ofEpochDay(day.longValue()));
    }

    @Override
    protected Object getRange() {
        return days;
    }

    @Override
    protected void setRange(Object range, boolean animate) {
        // The range is fixed.
    }
}
