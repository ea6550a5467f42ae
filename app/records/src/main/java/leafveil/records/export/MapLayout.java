package leafveil.records.export;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import leafveil.records.photos.Place;

/** Fits places into a rectangle, with north up and one scale both ways. y grows downwards. */
public final class MapLayout {
    /** Places closer than this are within a phone's error, so the map never zooms in further. */
    private static final double MIN_SPAN_METRES = 20;

    private final Place origin;
    private final double left;
    private final double top;
    private final double unitsPerMetre;
    private final double width;

    private MapLayout(List<Place> places, double width, double height) {
        this.width = width;
        origin = places.getFirst();
        DoubleSummaryStatistics east =
                places.stream().mapToDouble(origin::metresEastTo).summaryStatistics();
        DoubleSummaryStatistics north =
                places.stream().mapToDouble(origin::metresNorthTo).summaryStatistics();
        unitsPerMetre = Math.min(width / span(east), height / span(north));
        left = width / 2 - unitsPerMetre * (east.getMin() + east.getMax()) / 2;
        top = height / 2 + unitsPerMetre * (north.getMin() + north.getMax()) / 2;
    }

    /** The outermost of the places, of which there must be one, lie on the rectangle's edge. */
    public static MapLayout of(List<Place> places, double width, double height) {
        return new MapLayout(places, width, height);
    }

    public double x(Place place) {
        return left + unitsPerMetre * origin.metresEastTo(place);
    }

    public double y(Place place) {
        return top - unitsPerMetre * origin.metresNorthTo(place);
    }

    /** The longest round distance that takes at most a third of the width. */
    public long barMetres() {
        double most = Math.max(1, width / 3 / unitsPerMetre);
        double power = Math.pow(10, Math.floor(Math.log10(most)));
        return Math.round(DoubleStream.of(5 * power, 2 * power)
                .filter(metres -> metres <= most)
                .findFirst()
                .orElse(power));
    }

    public double barLength() {
        return barMetres() * unitsPerMetre;
    }

    private static double span(DoubleSummaryStatistics metres) {
        return Math.max(MIN_SPAN_METRES, metres.getMax() - metres.getMin());
    }
}
