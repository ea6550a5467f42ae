package leafveil.desktop.kit;

import static leafveil.desktop.kit.Widgets.iconButton;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.styled;

import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Dimension2D;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.Cursor;
import javafx.scene.control.Button;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.materialdesign2.MaterialDesignF;
import org.kordamp.ikonli.materialdesign2.MaterialDesignM;

/** A picture that fits its frame, and can be magnified with the wheel or buttons, and dragged about. */
public final class ZoomView extends Region {
    private static final double MAX_ZOOM = 8;
    private static final double STEP = 1.5;

    /** What one notch of a wheel scrolls. A touchpad sends less, more often. */
    private static final double NOTCH = 40;

    private final ImageView view = named("large-photo", new ImageView());
    private final DoubleProperty zoom = new SimpleDoubleProperty(1);
    private final HBox buttons;

    /** The point of the picture in the middle of the frame, in fractions of its sides. */
    private Point2D centre = new Point2D(0.5, 0.5);

    private Point2D grabbed = Point2D.ZERO;

    public ZoomView() {
        Button out = iconButton("zoom.out", MaterialDesignM.MAGNIFY_MINUS_OUTLINE, this::zoomOut);
        Button whole = iconButton("zoom.fit", MaterialDesignF.FIT_TO_SCREEN_OUTLINE, this::fit);
        buttons = styled(
                new HBox(out, whole, iconButton("zoom.in", MaterialDesignM.MAGNIFY_PLUS_OUTLINE, this::zoomIn)),
                "zoom-buttons");
        getStyleClass().add("zoom-view");
        getChildren().addAll(view, buttons);
        view.setManaged(false);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        var clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        view.imageProperty().subscribe((_, _) -> requestLayout());
        view.cursorProperty().bind(zoom.map(now -> now.doubleValue() > 1 ? Cursor.OPEN_HAND : Cursor.DEFAULT));
        setOnScroll(event -> zoomAt(Math.pow(STEP, event.getDeltaY() / NOTCH / 2), event.getX(), event.getY()));
        setOnZoom(event -> zoomAt(event.getZoomFactor(), event.getX(), event.getY()));
        setOnMousePressed(event -> grabbed = pointAt(event.getX(), event.getY()));
        setOnMouseDragged(event -> hold(grabbed, event.getX(), event.getY()));
        view.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                Point2D at = view.localToParent(event.getX(), event.getY());
                zoomAt(zoom.get() > 1 ? 0 : STEP * STEP, at.getX(), at.getY());
            }
        });
    }

    public ImageView view() {
        return view;
    }

    public void zoomIn() {
        zoomAt(STEP, getWidth() / 2, getHeight() / 2);
    }

    public void zoomOut() {
        zoomAt(1 / STEP, getWidth() / 2, getHeight() / 2);
    }

    public void fit() {
        zoomAt(0, 0, 0);
    }

    /** Acts on +, − and 0, and on Shift with an arrow. Returns whether the key was one of those. */
    public boolean press(KeyEvent key) {
        if (key.isShiftDown() && key.getCode().isArrowKey()) {
            double step = 0.25 / zoom.get();
            centre = switch (key.getCode()) {
                case LEFT -> centre.add(-step, 0);
                case RIGHT -> centre.add(step, 0);
                case UP -> centre.add(0, -step);
                default -> centre.add(0, step);
            };
            requestLayout();
            return true;
        }
        switch (key.getCode()) {
            case PLUS, ADD, EQUALS -> zoomIn();
            case MINUS, SUBTRACT -> zoomOut();
            case DIGIT0, NUMPAD0 -> fit();
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    protected void layoutChildren() {
        Dimension2D size = shownSize();
        centre = new Point2D(
                keptInView(centre.getX(), getWidth() / size.getWidth()),
                keptInView(centre.getY(), getHeight() / size.getHeight()));
        view.setFitWidth(size.getWidth());
        view.setFitHeight(size.getHeight());
        view.relocate(
                getWidth() / 2 - centre.getX() * size.getWidth(), getHeight() / 2 - centre.getY() * size.getHeight());
        layoutInArea(buttons, 0, 0, getWidth(), getHeight(), 0, Insets.EMPTY, false, false, HPos.RIGHT, VPos.BOTTOM);
    }

    private static double keptInView(double middle, double visibleFraction) {
        return visibleFraction >= 1 ? 0.5 : Math.clamp(middle, visibleFraction / 2, 1 - visibleFraction / 2);
    }

    private void zoomAt(double factor, double x, double y) {
        Point2D point = pointAt(x, y);
        zoom.set(Math.clamp(zoom.get() * factor, 1, MAX_ZOOM));
        hold(point, x, y);
    }

    private Point2D pointAt(double x, double y) {
        return centre.add(offsetOf(x, y));
    }

    /** Moves a point of the picture to a place in the frame. */
    private void hold(Point2D point, double x, double y) {
        centre = point.subtract(offsetOf(x, y));
        requestLayout();
    }

    private Point2D offsetOf(double x, double y) {
        Dimension2D size = shownSize();
        return new Point2D((x - getWidth() / 2) / size.getWidth(), (y - getHeight() / 2) / size.getHeight());
    }

    private Dimension2D shownSize() {
        Image image = view.getImage();
        if (image == null || getWidth() == 0 || getHeight() == 0) {
            return new Dimension2D(1, 1);
        }
        double scale = zoom.get() * Math.min(getWidth() / image.getWidth(), getHeight() / image.getHeight());
        return new Dimension2D(scale * image.getWidth(), scale * image.getHeight());
    }
}
