package leafveil.desktop.fields;

import static leafveil.desktop.kit.Widgets.styled;

import javafx.scene.layout.Region;
import leafveil.records.history.Incidence;

/** A share of the plants as a bar, with its interval as a whisker over it. */
final class ShareBar extends Region {
    private static final int BAR = 12;
    private static final int WHISKER = 8;

    private final Region track = styled(new Region(), "track");
    private final Region bar = styled(new Region(), "bar");
    private final Region span = styled(new Region(), "whisker");
    private final Region ends = styled(new Region(), "whisker-ends");
    private final Incidence incidence;

    ShareBar(Incidence incidence, String colour) {
        this.incidence = incidence;
        getStyleClass().addAll("share-bar", colour);
        getChildren().addAll(track, bar, span, ends);
        setMinSize(60, BAR);
        setPrefSize(120, BAR);
    }

    @Override
    protected void layoutChildren() {
        place(track, 0, 1, BAR);
        place(bar, 0, incidence.share(), BAR);
        place(span, incidence.low(), incidence.high(), 2);
        place(ends, incidence.low(), incidence.high(), WHISKER);
    }

    private void place(Region part, double from, double to, double height) {
        part.resizeRelocate(
                snapPositionX(from * getWidth()),
                snapPositionY((getHeight() - height) / 2),
                snapSizeX((to - from) * getWidth()),
                height);
    }
}
