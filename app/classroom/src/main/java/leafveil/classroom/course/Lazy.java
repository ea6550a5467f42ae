package leafveil.classroom.course;

import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** An experiment that runs once, when it is first needed. One that failed or was interrupted runs again. */
public final class Lazy<T> implements IOSupplier<T> {
    private final IOSupplier<T> experiment;
    private @Nullable T result;

    private Lazy(IOSupplier<T> experiment) {
        this.experiment = experiment;
    }

    public static <T> Lazy<T> of(IOSupplier<T> experiment) {
        return new Lazy<>(experiment);
    }

    @Override
    public synchronized T get() throws IOException {
        if (result == null) {
            result = experiment.get();
        }
        return result;
    }
}
