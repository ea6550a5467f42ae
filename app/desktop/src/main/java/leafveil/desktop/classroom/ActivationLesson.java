package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.DoubleUnaryOperator;
import javafx.scene.layout.HBox;
import leafveil.classroom.costs.ActivationCost;
import leafveil.models.compiler.ActivationFunction;
import leafveil.models.compiler.QuantisedActivation;

/** Each activation as the integer model computes it, beside what each costs. */
final class ActivationLesson extends Lesson {
    private static final List<ActivationFunction> CURVES = List.of(ActivationFunction.values());

    ActivationLesson(LessonContext context) {
        super(context);
        controls.getChildren()
                .add(stepsNamed(
                        CURVES.stream().map(curve -> nameOf(curve.name())).toList()));
        runOnce(ActivationCost::ofEach, _ -> CURVES.size(), (costs, index) -> {
            ActivationFunction curve = CURVES.get(index);
            QuantisedActivation fit = curve.trained();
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
                    text("class.activations.moral." + curve.name(), QuantisedActivation.SMOOTH_SEGMENTS) + " "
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
