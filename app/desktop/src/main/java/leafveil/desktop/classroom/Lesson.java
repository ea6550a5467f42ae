package leafveil.desktop.classroom;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.caption;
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
import leafveil.classroom.WireLabel;
import org.controlsfx.control.SegmentedButton;

/** A slide: some controls, the outcome of an experiment, and what to make of it. */
abstract class Lesson extends VBox {
    final Room room;
    final IntegerProperty beat = new SimpleIntegerProperty();
    final IntegerProperty beats = new SimpleIntegerProperty(1);
    final HBox controls = row();

    private final StackPane board = named("board", grown(new StackPane(muted(text("class.running")))));
    private final Label moral = named("moral", label("", "moral"));
    private int wanted;

    Lesson(Room room) {
        this.room = room;
        getStyleClass().addAll("column", "lesson");
        board.setMinSize(0, 0);
        board.setPrefHeight(0);
        getChildren().addAll(shownWhen(Bindings.isNotEmpty(controls.getChildren()), controls), board, moral);
    }

    /** Runs an experiment off the UI thread, and shows it unless a later one has been asked for. */
    final <T> void run(Callable<T> experiment, Consumer<T> shown) {
        int own = ++wanted;
        room.lane()
                .run(
                        experiment,
                        result -> {
                            if (own == wanted) {
                                shown.accept(result);
                            }
                        },
                        failure -> show(label(sentence(failure), Styles.DANGER), ""));
    }

    /** The same, for an experiment that all beats show a part of. */
    final <T> void runOnce(Callable<T> experiment, ToIntFunction<T> count, BiConsumer<T, Integer> shown) {
        run(experiment, result -> {
            beats.set(count.applyAsInt(result));
            beat.subscribe(now -> shown.accept(result, now.intValue()));
        });
    }

    final void show(Node outcome, String words) {
        board.getChildren().setAll(outcome);
        moral.setText(words);
    }

    /** Buttons for the beats, under these names. */
    final SegmentedButton beatsNamed(List<String> names) {
        beats.set(names.size());
        var buttons = named("beats", new SegmentedButton());
        for (String name : names) {
            int index = buttons.getButtons().size();
            var button = named("beat-" + index, new ToggleButton(name));
            button.setMinWidth(USE_PREF_SIZE);
            button.setOnAction(_ -> {
                button.setSelected(true);
                beat.set(index);
            });
            beat.subscribe(now -> button.setSelected(now.intValue() == index));
            buttons.getButtons().add(button);
        }
        return buttons;
    }

    /** A whole number to play with, which each beat sets to one of these. */
    final IntegerProperty dial(String key, int least, int most, List<Integer> byBeat) {
        var slider = grown(new Slider(least, most, byBeat.getFirst()));
        slider.setBlockIncrement(1);
        var value = new SimpleIntegerProperty();
        slider.valueProperty().subscribe(now -> value.set((int) Math.round(now.doubleValue())));
        beat.subscribe(
                (_, now) -> slider.setValue(byBeat.size() == 1 ? slider.getValue() : byBeat.get(now.intValue())));
        Label number = styled(new Label(), "dial-number");
        number.textProperty().bind(value.asString());
        beats.set(Math.max(beats.get(), byBeat.size()));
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
