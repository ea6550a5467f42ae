package leafveil.desktop.history;

import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.shownAs;

import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;
import javafx.scene.control.cell.TextFieldListCell;
import leafveil.records.history.RecordFilter;

/** One filter's choices, each with the number of photos that it would show. */
final class FacetBox extends ComboBox<FacetBox.Option> {
    /** A choice, and how it changes the filter. */
    record Option(String name, int photos, boolean active, UnaryOperator<RecordFilter> change) {}

    private static final PseudoClass NARROWED = PseudoClass.getPseudoClass("narrowed");

    private final Option all;
    private boolean updating;

    FacetBox(String key, ObjectProperty<RecordFilter> filter, UnaryOperator<RecordFilter> reset) {
        all = new Option(text(key), -1, false, reset);
        setId(key.replace('.', '-'));
        setAccessibleText(all.name);
        getStyleClass().add("facet");
        setVisibleRowCount(14);
        setConverter(
                shownAs(option -> option.photos < 0 ? option.name : text("filter.option", option.name, option.photos)));
        setButtonCell(new TextFieldListCell<>(shownAs(Option::name)));
        offer(Stream.empty());
        valueProperty().subscribe((_, option) -> {
            if (!updating && option != null) {
                filter.set(option.change.apply(reset.apply(filter.get())));
            }
        });
    }

    void offer(Stream<Option> options) {
        // Results keep coming in during a batch, and must not move the list under the pointer.
        if (isShowing()) {
            return;
        }
        updating = true;
        getItems().setAll(Stream.concat(Stream.of(all), options).toList());
        setValue(getItems().stream().filter(Option::active).findFirst().orElse(all));
        pseudoClassStateChanged(NARROWED, getValue().active);
        updating = false;
    }
}
