package leafveil.desktop.kit;

import java.util.Objects;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** JavaFX never hands null to {@code map} or {@code flatMap}, but does not say so in its types. */
public final class Present {
    private Present() {}

    /** The value, for one of those two to follow. */
    public static <T> ObservableValue<T> in(ObservableValue<@Nullable T> value) {
        return value.map(Objects::requireNonNull);
    }
}
