package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.icon;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.styled;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import leafveil.classroom.course.Dial;
import leafveil.classroom.course.Question;
import leafveil.classroom.course.Step;
import leafveil.classroom.drawing.Numbers;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;

/** A step's choices, or its dial. */
final class StepControls extends HBox {
    /** Hears a dial's new value. */
    interface Turned {
        void to(Step step, int value, boolean animated);
    }

    private final Runnable answered;
    private final Turned turned;
    private final Map<Question, Integer> chosen = new HashMap<>();
    private @Nullable Step step;
    private IntConsumer turn = _ -> {};

    StepControls(Runnable answered, Turned turned) {
        this.answered = answered;
        this.turned = turned;
        styled(named("controls", this), "row");
        setMinWidth(0);
    }

    void show(Step now) {
        step = now;
        turn = _ -> {};
        getChildren().clear();
        Question question = now.question();
        if (question == null) {
            return;
        }
        if (now.kind() == Step.Kind.ASK) {
            chosen.remove(question);
        }
        for (int choice = 0; choice < question.choices().size(); choice++) {
            getChildren().add(buttonFor(question, choice, now.kind() == Step.Kind.ANSWER));
        }
    }

    /** A dial's range may come from an experiment, so it arrives with the step's first slide. */
    void offer(@Nullable Dial dial) {
        if (dial == null || !getChildren().isEmpty()) {
            return;
        }
        Step own = Objects.requireNonNull(step);
        Label name = styled(new Label(dial.name()), "section");
        name.setMinWidth(USE_PREF_SIZE);
        if (dial.options().isEmpty()) {
            var slider = named("dial", grown(new Slider(dial.least(), dial.most(), dial.value())));
            slider.setBlockIncrement(1);
            ObservableValue<Integer> value = slider.valueProperty().map(now -> Math.round(now.floatValue()));
            value.subscribe((_, now) -> turned.to(own, now, false));
            Label number = styled(new Label(), "dial-number");
            number.textProperty().bind(value.map(Numbers::of));
            turn = by -> slider.adjustValue(value.getValue() + by);
            name.setLabelFor(slider);
            getChildren().addAll(name, slider, number);
        } else {
            var options = new Segments("dial", dial.options(), dial.value(), index -> turned.to(own, index, true));
            List<ToggleButton> buttons = options.getButtons();
            turn = by -> buttons.get(Math.floorMod(
                            buttons.stream()
                                            .map(ToggleButton::isSelected)
                                            .toList()
                                            .indexOf(true)
                                    + by,
                            buttons.size()))
                    .fire();
            getChildren().addAll(name, options);
        }
    }

    void turn(int by) {
        turn.accept(by);
    }

    /** Does nothing unless a question with that choice is open. */
    void choose(int choice) {
        Question question = step == null || step.kind() != Step.Kind.ASK ? null : step.question();
        if (question != null && choice < question.choices().size()) {
            chosen.put(question, choice);
            answered.run();
        }
    }

    /** Empty unless the class chose an answer to this step's question. */
    Optional<Boolean> wasRight() {
        return Optional.ofNullable(step)
                .map(Step::question)
                .filter(chosen::containsKey)
                .map(question -> chosen.getOrDefault(question, -1) == question.right());
    }

    private Button buttonFor(Question question, int choice, boolean revealed) {
        var button =
                named("choice-" + choice, styled(new Button(question.choices().get(choice)), "choice"));
        button.setGraphic(styled(new Label(Question.letter(choice)), "letter"));
        button.setOnAction(_ -> choose(choice));
        if (revealed && choice == question.right()) {
            styled(button, "right").setGraphic(icon(MaterialDesignC.CHECK_BOLD, "good"));
        } else if (revealed && choice == chosen.getOrDefault(question, -1)) {
            styled(button, "wrong").setGraphic(icon(MaterialDesignC.CLOSE_THICK, "bad"));
        } else {
            button.setDisable(revealed);
        }
        return button;
    }
}
