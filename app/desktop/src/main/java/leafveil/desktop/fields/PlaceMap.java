package leafveil.desktop.fields;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;
import leafveil.records.export.MapLayout;
import leafveil.records.history.Ailment;
import leafveil.records.history.Fields;
import leafveil.records.history.Outcome;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignN;

/** Where the photos were taken, with north up and a scale bar. It has no tiles: asking for those would tell someone where the farm is. */
final class PlaceMap extends Region {
    private static final int MARGIN = 14;
    private static final int FOOT = 24;
    private static final int REACH = 10;
    private static final String DOT = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z";
    private static final String RING = "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0z";
    private static final String CROSS = "m-3-3l6 6m0-6l-6 6";

    private final List<Fields.Spot> spots;
    private final Map<String, SVGPath> marks = new LinkedHashMap<>();
    private final AilmentColours colours;
    private final Region scaleBar = styled(new Region(), "scale-bar");
    private final Label scale = named("map-scale", styled(new Label(), "hint"));
    private final Label north = styled(new Label(text("places.north"), icon(MaterialDesignN.NAVIGATION)), "hint");
    private @Nullable MapLayout layout;

    PlaceMap(List<Fields.Spot> spots, AilmentColours colours, LongConsumer open) {
        this.spots = spots;
        this.colours = colours;
        setId("places");
        getStyleClass().add("place-map");
        setAccessibleText(text("places.count", spots.size()));
        setMinSize(0, 0);
        setPrefSize(0, 0);
        // One path for each colour draws thousands of photos quickly. The sick ones come last, and so lie on top.
        spots.stream()
                .sorted(Comparator.comparing(Fields.Spot::outcome).reversed())
                .forEach(spot -> marks.computeIfAbsent(styleOf(spot), style -> styled(new SVGPath(), "mark", style)));
        marks.values().forEach(mark -> mark.setManaged(false));
        getChildren().addAll(marks.values());
        getChildren().addAll(scaleBar, scale, north);
        setOnMouseMoved(event -> setCursor(spotAt(event).isPresent() ? Cursor.HAND : Cursor.DEFAULT));
        setOnMouseClicked(event -> spotAt(event).ifPresent(spot -> open.accept(spot.id())));
        layoutBoundsProperty().subscribe((_, _) -> draw());
    }

    /** A key's symbol, as the map draws it. */
    static Node symbol(Outcome outcome, String style) {
        var symbol = styled(new SVGPath(), "mark", style);
        symbol.setContent("M0 0" + shapeOf(outcome));
        return symbol;
    }

    @Override
    protected void layoutChildren() {
        if (layout != null) {
            double middle = getHeight() - FOOT / 2.0 - 2;
            scaleBar.resizeRelocate(MARGIN, middle - 3, layout.barLength(), 6);
            scale.autosize();
            scale.relocate(MARGIN + layout.barLength() + 6, middle - scale.getHeight() / 2);
            north.autosize();
            north.relocate(getWidth() - MARGIN - north.getWidth(), middle - north.getHeight() / 2);
        }
    }

    private void draw() {
        MapLayout fitted = MapLayout.of(
                spots.stream().map(Fields.Spot::place).toList(),
                Math.max(1, getWidth() - 2 * MARGIN),
                Math.max(1, getHeight() - 2 * MARGIN - FOOT));
        layout = fitted;
        double metres = fitted.barMetres();
        scale.setText(metres < 1000 ? text("places.metres", metres) : text("places.kilometres", metres / 1000));
        spots.stream()
                .collect(Collectors.groupingBy(
                        this::styleOf,
                        Collectors.mapping(
                                spot -> "M" + Math.round(MARGIN + fitted.x(spot.place())) + " "
                                        + Math.round(MARGIN + fitted.y(spot.place())) + shapeOf(spot.outcome()),
                                Collectors.toSet())))
                .forEach((style, shapes) ->
                        Objects.requireNonNull(marks.get(style)).setContent(String.join("", shapes)));
    }

    private Optional<Fields.Spot> spotAt(MouseEvent event) {
        MapLayout fitted = layout;
        if (fitted == null) {
            return Optional.empty();
        }
        Function<Fields.Spot, Double> distance = spot -> Math.hypot(
                MARGIN + fitted.x(spot.place()) - event.getX(), MARGIN + fitted.y(spot.place()) - event.getY());
        return spots.stream().min(Comparator.comparing(distance)).filter(spot -> distance.apply(spot) <= REACH);
    }

    private String styleOf(Fields.Spot spot) {
        return switch (spot.outcome()) {
            case SICK ->
                colours.of(new Ailment(Objects.requireNonNull(spot.crop()), Objects.requireNonNull(spot.label())));
            case HEALTHY -> "healthy";
            case UNSURE, NO_DIAGNOSIS -> "unjudged";
        };
    }

    private static String shapeOf(Outcome outcome) {
        return switch (outcome) {
            case SICK -> DOT;
            case HEALTHY -> RING;
            case UNSURE, NO_DIAGNOSIS -> CROSS;
        };
    }
}
