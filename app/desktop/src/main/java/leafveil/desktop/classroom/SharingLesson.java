package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.button;
import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.named;

import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.scene.Node;
import leafveil.classroom.primitives.PixelShares;
import leafveil.classroom.session.TensorImages;
import org.kordamp.ikonli.materialdesign2.MaterialDesignD;

/** One pixel, in two shares. */
final class SharingLesson extends Lesson {
    SharingLesson(LessonContext context) {
        super(context);
        IntegerProperty pixel = dial("class.sharing.pixel", 0, PixelShares.MODULUS - 1, List.of(200, 0, 255));
        controls.getChildren()
                .add(button("class.sharing.again", MaterialDesignD.DICE_5_OUTLINE, () -> split(pixel.get())));
        pixel.subscribe(now -> split(now.intValue()));
    }

    private void split(int pixel) {
        run(() -> PixelShares.of(pixel), shares -> {
            List<String> ranges = IntStream.range(0, PixelShares.RANGES)
                    .mapToObj(range -> "" + range * PixelShares.MODULUS / PixelShares.RANGES)
                    .toList();
            show(
                    sides(
                            abreast(
                                    swatch("class.sharing.x", shares.pixel()),
                                    swatch("class.sharing.r", shares.mask())),
                            centred(
                                    label(text("class.sharing.sent", shares.masked()), "message"),
                                    named(
                                            "sum",
                                            context.forTheTeacher(label(text(
                                                    "class.sharing.sum",
                                                    shares.masked(),
                                                    shares.mask(),
                                                    shares.sum()))))),
                            centred(
                                    swatch("class.sharing.masked", shares.masked()),
                                    Charts.bars(ranges, text("class.sharing.tally"), shares.tally()))),
                    text("class.sharing.moral", PixelShares.SPLITS));
        });
    }

    private Node swatch(String key, int level) {
        return context.exhibit(TensorImages.ofColours(1, _ -> TensorImages.grey(level)), 6.5, text(key, level));
    }
}
