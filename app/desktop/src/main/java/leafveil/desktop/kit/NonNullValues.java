package leafveil.desktop.kit;

import java.util.Objects;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** JavaFX never hands null to {@code map} or {@code flatMap}, but does not say so in its types. */
public final class NonNullValues {
    private NonNullValues() {}

    /** The same value with a non-null type, to call {@code map} or {@code flatMap} on. */
    public static <T> ObservableValue<T> in(ObservableValue<@Nullable T> value) {
        return value.map(Objects::requireNonNull);
    }
}
