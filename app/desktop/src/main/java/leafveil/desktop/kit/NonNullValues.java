package leafveil.desktop.kit;

import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Cell;
import org.jspecify.annotations.Nullable;

/** JavaFX never hands null to {@code map} or {@code flatMap}, but does not say so in its types. */
public final class NonNullValues {
    private NonNullValues() {}

    /** The item of a cell, which is null while the cell is empty. JavaFX does not say that either. */
    public static <T> ObservableValue<@Nullable T> itemOf(Cell<T> cell) {
        ObjectProperty<@Nullable T> item = new SimpleObjectProperty<>();
        cell.itemProperty().subscribe(item::set);
        return item;
    }

    /** The same value with a non-null type, to call {@code map} or {@code flatMap} on. */
    public static <T> ObservableValue<T> in(ObservableValue<@Nullable T> value) {
        return value.map(Objects::requireNonNull);
    }
}
