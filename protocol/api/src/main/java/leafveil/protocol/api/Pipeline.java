package leafveil.protocol.api;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Runs jobs on all cores and hands over their results in order. Only a few are held at a time. */
public final class Pipeline<T> {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final ExecutorService WORKERS = Executors.newFixedThreadPool(
            CORES, Thread.ofPlatform().name("leafveil-worker-", 0).daemon().factory());

    /** The results that a pipeline can hold at once. */
    public static final int MAX_HELD = 2 * CORES + 1;

    /** Takes each result, on the thread that owns the pipeline. */
    public interface Sink<T> {
        void accept(T result) throws IOException;
    }

    private final Queue<CompletableFuture<T>> running = new ArrayDeque<>();
    private final Sink<T> sink;

    public Pipeline(Sink<T> sink) {
        this.sink = sink;
    }

    /** The results of jobs 0 to {@code count - 1}. */
    public static <T> List<T> all(int count, IntFunction<T> job) throws IOException {
        List<T> results = new ArrayList<>();
        var pipeline = new Pipeline<T>(results::add);
        for (int next = 0; next < count; next++) {
            int index = next;
            pipeline.add(() -> job.apply(index));
        }
        pipeline.finish();
        return results;
    }

    public void add(Supplier<T> job) throws IOException {
        running.add(CompletableFuture.supplyAsync(job, WORKERS));
        while (running.size() >= MAX_HELD
                || (!running.isEmpty() && running.element().isDone())) {
            sink.accept(running.remove().join());
        }
    }

    public void finish() throws IOException {
        while (!running.isEmpty()) {
            sink.accept(running.remove().join());
        }
    }
}
