package leafveil.desktop.diagnose;

import java.util.function.Consumer;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.image.ImageView;
import javafx.scene.input.MouseEvent;
import javafx.scene.shape.Rectangle;
import leafveil.images.PhotoRegion;

/** Lets the user drag a box over a picture. It must lie beside the picture's view, in the same parent. */
final class BoxSelector extends Rectangle {
    /** Anything smaller, as a fraction of a side, is a slip of the hand. */
    private static final double MIN_SIDE = 0.08;

    private Point2D start = Point2D.ZERO;

    BoxSelector(ImageView view, Consumer<PhotoRegion> chosen) {
        getStyleClass().add("box-selector");
        setManaged(false);
        setMouseTransparent(true);
        setVisible(false);
        view.setCursor(Cursor.CROSSHAIR);
        view.setOnMousePressed(event -> start = fractionOf(view, event));
        view.setOnMouseDragged(event -> show(view.getBoundsInParent(), boxTo(fractionOf(view, event))));
        view.setOnMouseReleased(event -> {
            setVisible(false);
            PhotoRegion box = boxTo(fractionOf(view, event));
            if (Math.min(box.width(), box.height()) >= MIN_SIDE) {
                chosen.accept(box);
            }
        });
    }

    private static Point2D fractionOf(ImageView view, MouseEvent event) {
        Bounds bounds = view.getLayoutBounds();
        return new Point2D(
                Math.clamp(event.getX() / bounds.getWidth(), 0, 1),
                Math.clamp(event.getY() / bounds.getHeight(), 0, 1));
    }

    private PhotoRegion boxTo(Point2D end) {
        return new PhotoRegion(
                Math.min(start.getX(), end.getX()),
                Math.min(start.getY(), end.getY()),
                Math.abs(end.getX() - start.getX()),
                Math.abs(end.getY() - start.getY()));
    }

    private void show(Bounds picture, PhotoRegion box) {
        setX(picture.getMinX() + box.left() * picture.getWidth());
        setY(picture.getMinY() + box.top() * picture.getHeight());
        setWidth(box.width() * picture.getWidth());
        setHeight(box.height() * picture.getHeight());
        setVisible(true);
    }
}
