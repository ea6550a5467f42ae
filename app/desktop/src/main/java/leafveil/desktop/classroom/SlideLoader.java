package leafveil.desktop.classroom;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import javafx.concurrent.Task;
import leafveil.classroom.course.Slide;
import leafveil.classroom.course.Step;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes slides off the UI thread. Within a lesson, an experiment that has begun runs to its end, since later steps need
 * it. Leaving the lesson interrupts it, so that the next lesson has the processor.
 */
final class SlideLoader {
    private static final Logger LOG = LoggerFactory.getLogger(SlideLoader.class);

    private ExecutorService current = thread();
    private ExecutorService ahead = thread();
    private @Nullable Task<Slide> latest;

    /** Takes the place of any earlier request. The outcome comes on the UI thread. */
    void load(Step step, int dial, Consumer<Slide> shown, Consumer<Throwable> failed) {
        dropLatest();
        Task<Slide> task = new Task<>() {
            @Override
            protected Slide call() throws IOException {
                return step.slideAt(dial);
            }
        };
        task.setOnSucceeded(_ -> shown.accept(task.getValue()));
        task.setOnFailed(_ -> {
            LOG.atWarn()
                    .addKeyValue("step", step.name())
                    .setCause(task.getException())
                    .log("failed");
            failed.accept(task.getException());
        });
        latest = task;
        current.execute(task);
    }

    /** Runs a step's experiments while the class looks at earlier ones. A failure shows when the step does. */
    void prepare(Step step) {
        ahead.execute(new FutureTask<>(step::slide));
    }

    boolean isLoading() {
        return latest != null && !latest.isDone();
    }

    void abandon() {
        dropLatest();
        current.shutdownNow();
        ahead.shutdownNow();
        current = thread();
        ahead = thread();
    }

    /** A task that has just ended cannot be cancelled, and may still have its outcome on the way. */
    private void dropLatest() {
        if (latest != null) {
            latest.setOnSucceeded(null);
            latest.setOnFailed(null);
            latest.cancel(false);
        }
    }

    private static ExecutorService thread() {
        return Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("leafveil-lesson").daemon().factory());
    }
}
