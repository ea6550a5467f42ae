package leafveil.desktop.kit;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs tasks off the UI thread, one after another. Results and failures come back on the UI thread. */
public final class SerialExecutor {
    private static final Logger LOG = LoggerFactory.getLogger(SerialExecutor.class);
    private static final int IDLE_SECONDS = 30;

    private final ThreadPoolExecutor thread;
    private final AtomicLong latest = new AtomicLong();

    public SerialExecutor(String name) {
        thread = new ThreadPoolExecutor(
                0,
                1,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name("leafveil-" + name).daemon().factory(),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    public <T> void run(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {
        thread.execute(() -> attempt(work, done, failed, Platform::runLater));
    }

    /** As {@link #run}, but a later call takes the place of this one. */
    public <T> void runLatest(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {
        long own = latest.incrementAndGet();
        thread.execute(() -> {
            if (own == latest.get()) {
                attempt(
                        work,
                        done,
                        failed,
                        report -> Platform.runLater(() -> {
                            if (own == latest.get()) {
                                report.run();
                            }
                        }));
            }
        });
    }

    /** Accepts no more tasks, and waits for those that it has. */
    public void finish(Duration patience) throws InterruptedException {
        thread.shutdown();
        thread.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static <T> void attempt(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed, Executor reporter) {
        try {
            T result = work.call();
            reporter.execute(() -> done.accept(result));
        } catch (Exception | OutOfMemoryError | LinkageError e) {
            LOG.atWarn()
                    .addKeyValue("thread", Thread.currentThread().getName())
                    .setCause(e)
                    .log("failed");
            reporter.execute(() -> failed.accept(e));
        }
    }
}
