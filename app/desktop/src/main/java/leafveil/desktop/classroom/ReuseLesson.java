package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.label;

import java.util.List;
import javafx.scene.Node;
import leafveil.classroom.attacks.MaskReuse;
import leafveil.images.Picture;
import leafveil.images.drawn.DrawnLeaf;

/** What a server learns from one mask on two photos. */
final class ReuseLesson extends Lesson {
    private static final int SIDE = 192;

    ReuseLesson(LessonContext context) {
        super(context);
        controls.getChildren().add(stepsNamed(List.of(text("class.reuse.fresh"), text("class.reuse.reused"))));
        step.subscribe(now -> {
            boolean reused = now.intValue() == 1;
            run(
                    () -> MaskReuse.of(context.leaf().call(), onItsSide(DrawnLeaf.LEAF_MOLD.draw(SIDE)), reused),
                    leak -> show(
                            sides(
                                    pair(leak.photos(), "class.reuse.photo", 8.4),
                                    centred(label(text(reused ? "class.reuse.same" : "class.reuse.own"), "message")),
                                    centred(
                                            pair(leak.received(), "class.reuse.received", 4),
                                            context.exhibit(leak.difference(), 9, text("class.reuse.difference")))),
                            text(reused ? "class.reuse.moral.reused" : "class.reuse.moral.fresh")));
        });
    }

    private Node pair(List<Picture> pictures, String key, double size) {
        return abreast(
                context.exhibit(pictures.getFirst(), size, text(key, 1)),
                context.exhibit(pictures.getLast(), size, text(key, 2)));
    }

    /** So that the two outlines differ. */
    private static Picture onItsSide(Picture leaf) {
        return Picture.paint(SIDE, SIDE, (x, y) -> leaf.colourAt(y, x));
    }
}
