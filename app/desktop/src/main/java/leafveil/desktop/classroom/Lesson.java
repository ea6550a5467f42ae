package leafveil.desktop.classroom;

import static leafveil.desktop.classroom.ClassroomText.caption;
import static leafveil.desktop.classroom.ClassroomText.text;
import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Widgets.card;
import static leafveil.desktop.kit.Widgets.column;
import static leafveil.desktop.kit.Widgets.grown;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.muted;
import static leafveil.desktop.kit.Widgets.named;
import static leafveil.desktop.kit.Widgets.row;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import leafveil.classroom.primitives.WireLabel;
import leafveil.desktop.kit.SerialExecutor;
import org.controlsfx.control.SegmentedButton;

/** A slide: some controls, the outcome of an experiment, and a takeaway. */
abstract class Lesson extends VBox {
    final LessonContext context;
    final IntegerProperty step = new SimpleIntegerProperty();
    final IntegerProperty steps = new SimpleIntegerProperty(1);
    final HBox controls = row();

    private final StackPane content = named("board", grown(new StackPane(muted(text("class.running")))));
    private final Label takeaway = named("moral", label("", "moral"));
    private final SerialExecutor executor = new SerialExecutor("lesson");

    Lesson(LessonContext context) {
        this.context = context;
        getStyleClass().addAll("column", "lesson");
        content.setMinSize(0, 0);
        content.setPrefHeight(0);
        getChildren().addAll(shownWhen(Bindings.isNotEmpty(controls.getChildren()), controls), content, takeaway);
    }

    /** Runs an experiment off the UI thread, and shows it unless a later one has been asked for. */
    final <T> void run(Callable<T> experiment, Consumer<T> shown) {
        executor.runLatest(experiment, shown, failure -> show(label(sentence(failure), Styles.DANGER), ""));
    }

    /** Runs one experiment, of which each step shows a part. */
    final <T> void runOnce(Callable<T> experiment, ToIntFunction<T> count, BiConsumer<T, Integer> shown) {
        run(experiment, result -> {
            steps.set(count.applyAsInt(result));
            step.subscribe(now -> shown.accept(result, now.intValue()));
        });
    }

    final void show(Node outcome, String words) {
        content.getChildren().setAll(outcome);
        takeaway.setText(words);
    }

    /** A button for each step, under these names. */
    final SegmentedButton stepsNamed(List<String> names) {
        steps.set(names.size());
        var buttons = named("beats", new SegmentedButton());
        for (String name : names) {
            int index = buttons.getButtons().size();
            var button = named("beat-" + index, new ToggleButton(name));
            button.setMinWidth(USE_PREF_SIZE);
            button.setOnAction(_ -> {
                button.setSelected(true);
                step.set(index);
            });
            step.subscribe(now -> button.setSelected(now.intValue() == index));
            buttons.getButtons().add(button);
        }
        return buttons;
    }

    /** A slider for an integer, which each step sets to one of {@code byStep}. */
    final IntegerProperty dial(String key, int least, int most, List<Integer> byStep) {
        var slider = grown(new Slider(least, most, byStep.getFirst()));
        slider.setBlockIncrement(1);
        var value = new SimpleIntegerProperty();
        slider.valueProperty().subscribe(now -> value.set((int) Math.round(now.doubleValue())));
        step.subscribe(
                (_, now) -> slider.setValue(byStep.size() == 1 ? slider.getValue() : byStep.get(now.intValue())));
        Label number = styled(new Label(), "dial-number");
        number.textProperty().bind(value.asString());
        steps.set(Math.max(steps.get(), byStep.size()));
        controls.getChildren().addAll(caption(key, slider), slider, number);
        return value;
    }

    /** The farmer on the left, the company on the right, and what lies between them. */
    static HBox sides(Node farmer, Node between, Node company) {
        return styled(
                new HBox(side("farmer", farmer), styled(between, "between"), side("company", company)), "columns");
    }

    static VBox centred(Node... nodes) {
        return styled(column(nodes), "centred");
    }

    static HBox abreast(Node... nodes) {
        return styled(row(nodes), "abreast");
    }

    /** A label of 128 bits, under its name. */
    static Node hex(String name, WireLabel label, String... styles) {
        String digits = label.toString();
        return styled(
                styled(
                        new VBox(muted(name), label(digits.substring(0, 16) + "\n" + digits.substring(16), "hex")),
                        "hex-box"),
                styles);
    }

    private static Node side(String who, Node holdings) {
        VBox side = grown(named(who, card(label(text("class." + who), "subhead"), grown(new StackPane(holdings)))));
        side.setPrefWidth(0);
        side.setMinSize(0, 0);
        return styled(side, who);
    }
}
