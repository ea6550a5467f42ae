package leafveil.desktop.classroom;

import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.control.ToggleButton;
import leafveil.desktop.kit.Widgets;
import org.controlsfx.control.SegmentedButton;

/** A row of named options, of which one is always chosen. */
final class Segments extends SegmentedButton {
    /** Each button's id is {@code id} and its index. */
    Segments(String id, List<String> options, int first, IntConsumer chosen) {
        for (String option : options) {
            int index = getButtons().size();
            var button = Widgets.named(id + "-" + index, new ToggleButton(option));
            button.setMinWidth(USE_PREF_SIZE);
            button.setSelected(index == first);
            button.setOnAction(_ -> {
                getButtons().forEach(each -> each.setSelected(each.equals(button)));
                chosen.accept(index);
            });
            getButtons().add(button);
        }
    }
}
