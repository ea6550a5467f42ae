package leafveil.inference;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A step that talks to the other party. */
interface Work<T, R> {
    R on(T item) throws IOException;

    /** In order. */
    static <T, R> List<R> each(List<T> items, Work<T, R> work) throws IOException {
        List<R> results = new ArrayList<>();
        for (T item : items) {
            results.add(work.on(item));
        }
        return results;
    }
}
