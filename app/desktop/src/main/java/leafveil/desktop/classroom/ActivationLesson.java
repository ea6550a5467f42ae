package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.DoubleUnaryOperator;
import javafx.scene.layout.HBox;
import leafveil.classroom.ActivationCost;
import leafveil.models.compiler.Curve;
import leafveil.models.compiler.Fit;

/** Each activation as the integer model computes it, beside what each costs. */
final class ActivationLesson extends Lesson {
    private static final List<Curve> CURVES = List.of(Curve.values());

    ActivationLesson(Room room) {
        super(room);
        controls.getChildren()
                .add(beatsNamed(
                        CURVES.stream().map(curve -> nameOf(curve.name())).toList()));
        runOnce(ActivationCost::ofEach, _ -> CURVES.size(), (costs, index) -> {
            Curve curve = CURVES.get(index);
            Fit fit = curve.trained();
            SequencedMap<String, DoubleUnaryOperator> lines = new LinkedHashMap<>();
            lines.put(text("class.activations.true"), curve::at);
            lines.put(text("class.activations.computed"), fit::at);
            lines.put(text("class.activations.error"), x -> 10 * (fit.at(x) - curve.at(x)));
            ActivationCost own = costs.get(index);
            show(
                    styled(
                            new HBox(
                                    Charts.curves(curve.reach(), lines),
                                    Charts.bars(
                                            costs.stream()
                                                    .map(cost -> nameOf(cost.name()))
                                                    .toList(),
                                            text("class.activations.bytes"),
                                            costs.stream()
                                                    .map(ActivationCost::garbledBytes)
                                                    .toList())),
                            "columns"),
                    text("class.activations.moral." + curve.name(), Fit.SMOOTH_SEGMENTS) + " "
                            + text(
                                    "class.activations.figures",
                                    curve.reach(),
                                    fit.error(curve::at, -curve.reach(), curve.reach()),
                                    own.garbledBytes(),
                                    own.sharedBytes()));
        });
    }

    private static String nameOf(String activation) {
        return text("class.activations." + activation);
    }
}
