package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.concurrent.Callable;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.VBox;
import leafveil.desktop.kit.FxImages;
import leafveil.images.Picture;

/**
 * What all lessons share.
 *
 * @param leaf reads the chosen leaf, off the UI thread
 * @param model the shipped model for that leaf
 * @param teacher whether to show what only both sides together know
 * @param em the size of the type, which pictures follow
 */
record LessonContext(
        Callable<Picture> leaf, String model, ObservableValue<Boolean> teacher, ObservableValue<Number> em) {
    /** A square picture of so many em, over its caption. */
    Node exhibit(Picture picture, double size, String caption) {
        ImageView view = FxImages.view(0);
        view.setImage(FxImages.of(picture));
        view.setAccessibleText(caption);
        ObservableValue<Number> side = em.map(points -> size * points.doubleValue());
        Label words = label(caption, "exhibit-caption");
        words.maxWidthProperty().bind(em.map(points -> (size + 0.6) * points.doubleValue()));
        return styled(new VBox(FxImages.frame(side, view), words), "exhibit");
    }

    <T extends Node> T forTheTeacher(T node) {
        node.visibleProperty().bind(teacher);
        return styled(node, "teacher");
    }
}
