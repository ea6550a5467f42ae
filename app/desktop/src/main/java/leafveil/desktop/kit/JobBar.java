package leafveil.desktop.kit;

import static leafveil.desktop.kit.Messages.sentence;
import static leafveil.desktop.kit.Messages.text;
import static leafveil.desktop.kit.Widgets.button;
import static leafveil.desktop.kit.Widgets.label;
import static leafveil.desktop.kit.Widgets.shownWhen;
import static leafveil.desktop.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import leafveil.io.Progress;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;

/** Runs one long job at a time, with its progress, a way to cancel it, and how it ended. */
public final class JobBar extends HBox {

    /** The handle through which running work reports and is cancelled. */
    public final class Job implements Progress {
        private volatile boolean cancelled;
        private volatile Runnable interrupt = () -> {};

        /** Reports progress. Throws a {@link CancellationException} once the job has been cancelled. */
        public void advanced(int done, int total) {
            stopIfCancelled();
            later(() -> {
                bar.setProgress((double) done / total);
                count.setText(text("job.count", done, total));
            });
        }

        @Override
        public void advanced(String task, int done, int total) {
            advanced(done, total);
        }

        @Override
        public void note(String text) {
            // The bar has room for a count only.
        }

        /** Shows why the job waits, until it next advances. */
        public void waiting(String why) {
            later(() -> count.setText(why));
        }

        /** Sets the action that interrupts the work if the job is cancelled. */
        public void onCancel(Runnable action) {
            interrupt = action;
            stopIfCancelled();
        }

        /** On the UI thread, unless the job is over by then. */
        public void later(Runnable update) {
            Platform.runLater(() -> {
                if (equals(current.get())) {
                    update.run();
                }
            });
        }

        private void stopIfCancelled() {
            if (cancelled) {
                throw new CancellationException();
            }
        }
    }

    private final ObjectProperty<@Nullable Job> current = new SimpleObjectProperty<>();
    private final BooleanBinding running = current.isNotNull();
    private final ProgressBar bar = new ProgressBar(0);
    private final Label status = styled(label(""), "job-status");
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final Label count = new Label();

    public JobBar() {
        getStyleClass().addAll("row", "job-bar");
        count.setMinWidth(USE_PREF_SIZE);
        Button cancel = styled(button("job.cancel", MaterialDesignC.CLOSE, this::cancel), Styles.SMALL);
        getChildren().addAll(status, shownWhen(running, bar), shownWhen(running, count), shownWhen(running, cancel));
        shownWhen(status.textProperty().isNotEmpty(), this);
    }

    public BooleanBinding running() {
        return running;
    }

    /** Starts now, or after the job under way. {@code done} takes the result, and returns what to say of it, or nothing. */
    public <T> void start(String title, IOFunction<Job, T> work, Function<T, String> done) {
        if (running.get()) {
            waiting.add(() -> start(title, work, done));
            return;
        }
        var job = new Job();
        current.set(job);
        bar.setProgress(ProgressBar.INDETERMINATE_PROGRESS);
        count.setText("");
        say(title, false);
        new SerialExecutor("job")
                .run(
                        () -> work.apply(job),
                        result -> end(job, () -> done.apply(result), false),
                        failure -> end(job, () -> sentence(failure), true));
    }

    public void say(String text, boolean failed) {
        status.setText(text);
        status.pseudoClassStateChanged(Styles.STATE_DANGER, failed);
    }

    public void cancel() {
        Job job = current.get();
        if (job != null) {
            job.cancelled = true;
            job.interrupt.run();
            end(job, () -> text("job.cancelled"), false);
        }
    }

    private void end(Job job, Supplier<String> outcome, boolean failed) {
        if (job.equals(current.get())) {
            current.set(null);
            // An indeterminate bar would go on animating unseen.
            bar.setProgress(0);
            say(outcome.get(), failed);
            Optional.ofNullable(waiting.poll()).ifPresent(Runnable::run);
        }
    }
}
