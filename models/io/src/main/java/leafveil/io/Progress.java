package leafveil.io;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** What long work reports as it goes. Any thread may call it. */
public interface Progress {
    Progress NONE = new Progress() {
        @Override
        public void note(String text) {}

        @Override
        public void advanced(String task, int done, int total) {}
    };

    void note(String text);

    void advanced(String task, int done, int total);

    /** Maps a list on all cores, as a task. */
    default <T, R> List<R> map(String task, List<T> items, Function<T, R> work) {
        var done = new AtomicInteger();
        return items.parallelStream()
                .map(item -> {
                    R result = work.apply(item);
                    advanced(task, done.incrementAndGet(), items.size());
                    return result;
                })
                .toList();
    }
}
